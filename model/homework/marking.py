"""Marks, worked out afresh from the teacher's lesson and the student's answers and work."""

from contextlib import suppress
from dataclasses import asdict
from functools import cached_property
from pathlib import Path

from model.data.dataset import Dataset
from model.errors import Refusal
from model.homework.answers import Homework, Work
from model.homework.replay import Seen, replay, spec_of
from model.lessons.conditions import OF_A_RUN
from model.lessons.lesson import AUTOMATIC, Step
from model.lessons.reading import load
from model.lessons.scenes import content_of


class Key:
    """The teacher's own copy of a lesson. The copy in a student's file is never trusted."""

    def __init__(self, path: Path) -> None:
        self.path, self.lesson = path, load(path)

    @cached_property
    def tables(self) -> list[Dataset | None]:
        """The data that each step gives, where it is at hand."""
        tables: list[Dataset | None] = []
        for step in self.lesson.steps:
            tables.append(None if step.fresh else tables[-1])
            if step.fresh:
                with suppress(Refusal):
                    tables[-1] = content_of(step, self.path.parent, spec_of(step.lab)).table
        return tables

    def mark(self, homework: Homework, place: int) -> bool | None:
        """None where only a person can tell."""
        step, response = self.lesson.steps[place], homework.answers.steps[place]
        if step.number and step.number.value is not None:
            return isinstance(response.answer, float) and step.number.judge(response.answer)
        if step.choices:
            return any(each.right and each.text == response.answer for each in step.choices)
        if step.until:
            return _is_done(step, homework.proof.get(place))
        return None

    def changed_data(self, homework: Homework, place: int) -> bool | None:
        """Whether the student's points differ from those that they were given."""
        if (given := self.tables[place]) is None:
            return None
        saved = filter(None, (homework.work.get(place), homework.proof.get(place)))
        return len(given) > 0 and any(work.content.table != given for work in saved)


def _is_done(step: Step, proof: Work | None) -> bool | None:
    if proof is None or proof.content.lab != step.lab:
        return False
    found = _measures(replay(proof.content))
    if not all(each.admits(found[name]) for name, each in step.until.items() if name in found):
        return False
    return True if step.until.keys() <= found.keys() else None


def _measures(seen: Seen) -> dict[str, object]:
    """What a document can tell. Which plot was on show, for one, is not among it."""
    moment, status = seen.moment, seen.status
    return {
        **{
            name: AUTOMATIC if each is None else each
            for name, each in asdict(seen.settings).items()
        },
        **{name: moment and status and read(moment, status) for name, read in OF_A_RUN.items()},
        **{name: moment and read(moment) for name, read in seen.spec.measures.items()},
        "points": len(seen.content.table),
        "kept": len(seen.content.kept),
    }
