"""From a TOML file to a lesson. A fault is refused with its step and its key."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from importlib.resources import files
from itertools import combinations
from pathlib import Path
from typing import Annotated, Any

import msgspec

from model.data.dataset import LARGEST
from model.errors import Refusal
from model.files.reading import opened
from model.lessons.conditions import Between, Condition, OneOf
from model.lessons.lesson import Answer, Hint, Lesson, Step, excerpt, must_be_among
from model.lessons.markup import flowed
from model.lessons.questions import NumberQuestion
from model.lessons.released import ids

MOST_BYTES = 200_000

Keys = dict[str, tuple[Any, str]]
"""Each key's type, and that type in words."""
Table = dict[str, Any]
Number = Annotated[float, msgspec.Meta(ge=-LARGEST, le=LARGEST)]
Value = bool | int | Number | str


def _words(most: int) -> tuple[Any, str]:
    kind = Annotated[str, msgspec.Meta(pattern=r"\S", max_length=most)]
    return kind, f"text in quotes, of 1 to {most:,} characters"


def _tables(least: int, most: int, example: str) -> tuple[Any, str]:
    kind = Annotated[list[Table], msgspec.Meta(min_length=least, max_length=most)]
    return kind, f"{least} to {most} tables, each written {example}"


NAME, PROSE = _words(80), _words(2000)
NAMES = tuple[str, ...], "a list of names in quotes, in square brackets"
FLAG = bool, "true or false"
LESSON: Keys = {
    "title": NAME,
    "homework": FLAG,
    "guided": FLAG,
    "step": _tables(1, 100, "[[step]]"),
}
STEP: Keys = {
    "title": NAME,
    "text": PROSE,
    "task": _words(400),
    "done": _words(400),
    "until": (Table, 'a table, such as { state = "converged" }'),
    "choices": _tables(2, 6, '{ text = "…" }'),
    "number": (Table, "a table, such as { value = 2.5, tolerance = 0.1 }"),
    "sentence": FLAG,
    "hints": _tables(1, 12, '{ when = { … }, say = "…" }'),
    "watch": _words(400),
    "show": NAMES,
    "hide": NAMES,
    "allow": NAMES,
    "lab": NAME,
    "sample": NAME,
    "document": _words(255),
    "table": _words(255),
    "columns": (Table, 'a table, such as { x = "Size", y = "Price" }'),
    "settings": (Table, "a table, such as { alpha = 0.1 }"),
    "start": (tuple[Number, ...], "a list of numbers, in square brackets"),
    "iteration": (Annotated[int, msgspec.Meta(ge=0, le=100_000)], "a whole number up to 100,000"),
    "window": (tuple[Number, Number, Number, Number], "four numbers: [left, right, bottom, top]"),
    "playing": FLAG,
    "speed": (Annotated[float, msgspec.Meta(ge=1, le=100_000)], "a number from 1 to 100,000"),
    "layers": NAMES,
    "view": NAME,
}
CHOICE: Keys = {"text": _words(200), "right": FLAG, "reply": _words(400)}
NUMBER: Keys = {**dict.fromkeys(("value", "tolerance"), (Number, "a number")), "unit": _words(20)}
COLUMNS: Keys = dict.fromkeys(("x", "y", "label"), (str | int, "a name in quotes, or a number"))
HINT: Keys = {"when": STEP["until"], "say": _words(400)}
BOUNDS: Keys = dict.fromkeys(("at_least", "at_most"), (Number, "a number"))


def built_in() -> list[Path]:
    return sorted(Path(str(files("resources") / "lessons")).glob("*.toml"))


def title_of(path: Path) -> str:
    """Of a built-in lesson, whose steps need not be read for it."""
    return _line(_parse(path.read_bytes().partition(b"[[step]]")[0])["title"])


def load(path: Path) -> Lesson:
    with opened(path) as (file, size):
        if size > MOST_BYTES:
            raise Refusal(f"“{path.name}” is too long for a lesson: the limit is 200 kB.")
        data = file.read()
    with blaming(f"“{path.name}”"):
        top = _fields(_parse(data), LESSON, "title", "step")
    steps: list[Step] = []
    guided = top.get("guided", False)
    for place, table in enumerate(top["step"]):
        with blaming(step_in(path, place)):
            if "allow" in table and not guided:
                raise Refusal("“allow” is for a lesson that has guided = true.")
            usual = {"playing": False} if guided else {}
            steps.append(_step(usual | table, steps[-1] if steps else None))
    typed = any(step.number or step.sentence for step in steps)
    return Lesson(_line(top["title"]), tuple(steps), top.get("homework", False) or typed, guided)


def step_in(path: Path, place: int) -> str:
    return f"“{path.name}”, step {place + 1}"


@contextmanager
def blaming(where: str) -> Iterator[None]:
    """Put `where` in front of any refusal."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{where}: {refusal}") from refusal


def _parse(data: bytes) -> Table:
    try:
        return tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeError as error:
        raise Refusal("A lesson must be plain text, saved as UTF-8.") from error
    except (ValueError, RecursionError) as error:
        raise Refusal(f"This is not valid TOML. {str(error)[:200]}.") from error


def _fields(table: Table, keys: Keys, *needed: str) -> Table:
    found = {}
    for key, value in table.items():
        must_be_among("There is no key", key, keys)
        kind, words = keys[key]
        try:
            found[key] = msgspec.convert(value, kind)
        except (msgspec.ValidationError, OverflowError) as error:
            raise Refusal(f"“{key}” must be {words}.") from error
    for key in needed:
        if key not in found:
            raise Refusal(f"“{key}” is missing.")
    return found


def _step(table: Table, before: Step | None) -> Step:
    found = _fields(table, STEP, "title", "text", *(() if before else ("lab",)))
    for one, other in combinations(("sample", "document", "table"), 2):
        if one in found and other in found:
            raise Refusal(f"Give “{one}” or “{other}”, not both.")
    if "columns" in found:
        if "table" not in found:
            raise Refusal("“columns” are those of a “table”, and there is none.")
        with blaming("In “columns”"):
            found["columns"] = _fields(found["columns"], COLUMNS)
    if "number" in found:
        with blaming("In “number”"):
            found["number"] = NumberQuestion(**_fields(found["number"], NUMBER))
    asked = [key for key in ("until", "choices", "number", "sentence") if found.get(key)]
    if len(asked) > 1:
        raise Refusal(f"Give “{asked[0]}” or “{asked[1]}”, not both.")
    if bool(asked) != ("task" in found):
        raise Refusal("“task” goes with “until” or “choices”, or with “number” or “sentence”.")
    if "done" in found and "task" not in found:
        raise Refusal("“done” is said when a “task” is done, and there is none.")
    if "hints" in found and "until" not in found:
        raise Refusal("“hints” are given on the way to “until”, and there is none.")
    if "iteration" in found and ("start" not in found or found.get("playing")):
        raise Refusal("“iteration” needs a “start” to count from, and cannot be “playing”.")
    if (box := found.get("window")) and not (box[0] < box[1] and box[2] < box[3]):
        raise Refusal("In “window”, left must be below right, and bottom below top.")
    found["fresh"] = not found.keys().isdisjoint(("lab", "sample", "document", "table"))
    if before and "lab" not in found:
        found = {"lab": before.lab, "show": before.show, "hide": before.hide} | found
    lab, until = found["lab"], found.get("until", {})
    found["until"] = _conditions(lab, "until", until)
    with blaming("In “hints”"):
        found["hints"] = tuple(_hint(lab, table) for table in found.get("hints", []))
    for key in found.keys() & {"sample", "view"}:
        (found[key],) = ids(lab, key, found[key])
    if "layers" in found:
        found["layers"] = ids(lab, "layer", *found["layers"])
    with blaming("In “choices”"):
        found["choices"] = _choices(found.get("choices", []))
    for key in found.keys() & {"text", "task", "done", "watch"}:
        found[key] = flowed(found[key])
    found["title"] = _line(found["title"])
    return Step(**found)


def _choices(tables: list[Table]) -> tuple[Answer, ...]:
    written = [Answer(**_fields(table, CHOICE, "text")) for table in tables]
    if written and not any(choice.right for choice in written):
        raise Refusal("One must have right = true.")
    return tuple(Answer(_line(each.text), each.right, flowed(each.reply)) for each in written)


def _hint(lab: str, table: Table) -> Hint:
    found = _fields(table, HINT, "when", "say")
    return Hint(_conditions(lab, "when", found["when"]), _line(found["say"]))


def _conditions(lab: str, key: str, table: Table) -> dict[str, Condition]:
    return {name: _condition(lab, key, name, value) for name, value in table.items()}


def _condition(lab: str, key: str, name: str, value: object) -> Condition:
    with blaming(f"In “{key}”, for {excerpt(name)}"):
        if isinstance(value, dict) and value:
            between = Between(**_fields(value, BOUNDS))
            if between.at_least > between.at_most:
                raise Refusal("“at_least” is above “at_most”, so the step could never be done.")
            return between
        try:
            values = value if isinstance(value, list) and value else [value]
            return OneOf(ids(lab, name, *msgspec.convert(values, tuple[Value, ...])))
        except (msgspec.ValidationError, OverflowError) as error:
            raise Refusal("Give a value, a list of values, or { at_least = … }.") from error


def _line(text: str) -> str:
    return " ".join(text.split())
