"""Checking a lesson against the labs, and gathering the data of each scene, before it begins."""

from collections.abc import Collection, Mapping
from dataclasses import asdict, replace
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from model.content import Content
from model.data.dataset import Dataset
from model.errors import Refusal
from model.files import document as documents
from model.lessons import plain_table
from model.lessons.conditions import STATES, Between, Condition
from model.lessons.lesson import AUTOMATIC, Lesson, Step, excerpt, must_be_among
from model.lessons.reading import blaming, step_in
from model.lessons.released import SAMPLE_SETTINGS
from model.spec import LabSpec


class Offer(NamedTuple):
    """What one lab lets a lesson name."""

    spec: LabSpec[Any]
    controls: Collection[str]
    measures: Collection[str]
    """Each is a number, unless it is in `words` or is "local_optimum"."""
    words: Mapping[str, Collection[str]]
    """The values that "layer", "view" and any other such measure can have."""
    trimmings: Collection[str]
    """What a step can hide."""


class Scene(NamedTuple):
    content: Content | None
    """What a fresh step opens."""
    changes: dict[str, Any]
    """The settings that the step gives, in their own types."""


def prepare(lesson: Lesson, path: Path, offers: Mapping[str, Offer]) -> list[Scene]:
    """Give each step's scene, or refuse. `path` is the lesson's file."""
    scenes: list[Scene] = []
    table = Dataset()
    settings: Any = None
    for place, step in enumerate(lesson.steps):
        offer, content = offers[step.lab], None
        with blaming(step_in(path, place)):
            if step.fresh:
                content = content_of(step, path.parent, offer.spec)
                table = content.table
                settings = offer.spec.settings_for(table, content.settings)
            with blaming("In “settings”"):
                for name, value in step.settings.items():
                    settings = _adjusted(settings, name, value)
            _check(step, offer, table, settings)
        scenes.append(Scene(content, {name: getattr(settings, name) for name in step.settings}))
    return scenes


def content_of(step: Step, folder: Path, spec: LabSpec[Any]) -> Content:
    if step.sample:
        must_be_among("In “sample”: There is no sample", step.sample, spec.samples)
        content = spec.samples[step.sample].make()
        settings = content.settings | SAMPLE_SETTINGS.get((spec.key, step.sample), {})
        return replace(content, settings=settings, run=None)
    if step.document:
        with blaming("In “document”"):
            content = documents.load(_beside(folder, step.document))
            if content.lab != step.lab:
                raise Refusal(f"It is for the lab {excerpt(content.lab)}, not “{step.lab}”.")
            return replace(content, run=None, kept=())
    if step.table:
        with blaming("In “table”"):
            return plain_table.read(_beside(folder, step.table), step.columns, spec)
    return spec.blank


def _beside(folder: Path, name: str) -> Path:
    if Path(name).name != name or "\0" in name:
        raise Refusal("Give only the name of a file that is beside the lesson.")
    return folder / name


def _settable(settings: Any) -> list[str]:
    """Which column plays which part belongs with the data, so no lesson sets it."""
    return [name for name in asdict(settings) if name != "roles"]


def _adjusted(settings: Any, name: str, value: object) -> Any:
    must_be_among("There is no setting", name, _settable(settings))
    values = asdict(settings) | {name: None if value == AUTOMATIC else value}
    try:
        return msgspec.convert(values, type(settings))
    except (msgspec.ValidationError, OverflowError) as error:
        raise Refusal(f"“{name}” cannot be {excerpt(value)}.") from error
    except Refusal as refusal:
        raise Refusal(f"“{name}” cannot be {excerpt(value)}. {str(refusal)[:200]}") from refusal


def _check(step: Step, offer: Offer, table: Dataset, settings: Any) -> None:
    for name in step.show:
        must_be_among("In “show”: There is no control", name, offer.controls)
    for name in step.layers or ():
        must_be_among("In “layers”: There is no layer", name, offer.words["layer"])
    if step.view:
        must_be_among("In “view”: There is no view", step.view, offer.words.get("view", ()))
    if step.start is not None:
        needed = offer.spec.parameters(table, settings)
        if len(step.start) != needed:
            raise Refusal(f"“start” must have {needed} numbers here, and has {len(step.start)}.")
    for name in step.hide:
        must_be_among("In “hide”: There is no part", name, offer.trimmings)
    changeable = ["points", "start", "roles", *_settable(settings)]
    for name in step.allow:
        must_be_among("In “allow”: There is nothing called", name, changeable)
    known = [*offer.measures, *_settable(settings)]
    for key, conditions in [("until", step.until), *(("hints", h.when) for h in step.hints)]:
        with blaming(f"In “{key}”"):
            for name, condition in conditions.items():
                must_be_among("There is nothing called", name, known)
                _check_condition(name, condition, offer, settings)


def _check_condition(name: str, condition: Condition, offer: Offer, settings: Any) -> None:
    words = {**offer.words, "state": STATES, "changed": ["start", "roles", *_settable(settings)]}
    kind = str if name in words else bool if name == "local_optimum" else float
    if name not in offer.measures:
        kind = type(getattr(settings, name))
    if isinstance(condition, Between):
        if kind in (str, bool, tuple):
            raise Refusal(f"“{name}” is not a number, so it cannot have bounds.")
        return
    for value in condition.values:
        if name not in offer.measures:
            _adjusted(settings, name, value)
        elif kind is str:
            must_be_among(f"“{name}” cannot be", value, words[name])
        elif (float if type(value) is int else type(value)) is not kind:
            raise Refusal(f"“{name}” must be {'a number' if kind is float else 'true or false'}.")
