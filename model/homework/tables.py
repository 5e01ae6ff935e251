"""Results as a table for a terminal, and as CSV. A student's words stay words in both."""

import csv
import io
import unicodedata
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from model.display import UNKNOWN, exact, fixed, number
from model.files.tables.names import escaped
from model.homework.results import FileResult, Run, StepResult

RUN = ["Lab", "m", "Steps", "State", "θ", "J"]
MARKS = {True: "right", False: "wrong", None: ""}
Cell = str | float | None


def for_people(results: Sequence[FileResult]) -> list[str]:
    """Documents share a table, and each homework has its own."""
    results = _told_apart(results)
    documents = [[r.name, *_shown(r)] for r in results if r.lesson is None and not r.error]
    blocks = [_aligned([["File", *RUN], *documents])] if documents else []
    blocks += [list(_homework(result)) for result in results if result.lesson is not None]
    blocks += [[_printable(result.error)] for result in results if result.error]
    return [line for block in blocks for line in ("", *block)][1:]


def as_csv(results: Sequence[FileResult]) -> str:
    """A row for each file, as a book of marks has."""
    rows = [dict(_cells(result)) for result in _told_apart(results)]
    names = (name for row in sorted(rows, key=len, reverse=True) for name in row)
    header = [*dict.fromkeys(name for name in names if name != "Error"), "Error"]
    writer = csv.writer(text := io.StringIO(), lineterminator="\n", quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(header)
    for row in rows:
        cells = map(row.get, header)
        writer.writerow(_guarded(cell) if isinstance(cell, str) else cell for cell in cells)
    return text.getvalue()


def _told_apart(results: Sequence[FileResult]) -> list[FileResult]:
    """Files of one name, from different folders, go by their paths."""
    counts = Counter(result.name for result in results)
    return [replace(each, name=each.path) if counts[each.name] > 1 else each for each in results]


def _homework(result: FileResult) -> Iterator[str]:
    score = "not marked" if result.right is None else f"{result.right} of {result.out_of} right"
    yield _printable(f"{result.student or 'No name'} ({result.name}): {result.lesson}, {score}")
    rows = [["Step", "Answer", "Tries", "Mark", *RUN[1:]]]
    below = []
    for step in result.answers:
        answer = exact(step.answer) if isinstance(step.answer, float) else step.answer or ""
        if len(answer) > 24:
            below.append(f"Step {step.step}: {answer}")
            answer = "see below"
        if step.changed_data:
            below.append(f"Step {step.step}: the points are not those that the lesson gave.")
        tries, run = str(len(step.tries) or ""), _shown(step.work or Run())[1:]
        rows.append([f"{step.step}. {step.title}", answer, tries, _mark(step, result), *run])
    yield from (f"  {line}" for line in (*_aligned(rows), *map(_printable, below)))


def _mark(step: StepResult, result: FileResult) -> str:
    if step.kind == "reading" or not result.marked_with:
        return ""
    if step.answer is None and not step.right:
        return "not done"
    return MARKS[step.right] or "yours to mark"


def _shown(run: Run) -> list[str]:
    return [
        run.lab or UNKNOWN,
        *(UNKNOWN if count is None else fixed(count, 0) for count in (run.m, run.steps)),
        run.state or UNKNOWN,
        "; ".join(number(each, 7) for each in _flat(run.theta)) or UNKNOWN,
        UNKNOWN if run.cost is None else number(run.cost, 7),
    ]


def _cells(result: FileResult) -> Iterator[tuple[str, Cell]]:
    yield from (("File", result.name), ("Error", result.error))
    if result.lesson is not None:
        yield from (("Student", result.student), ("Lesson", result.lesson))
        yield from (("Right", result.right), ("Out of", result.out_of))
    yield from _run_cells(result)
    for step in result.answers:
        cells: list[tuple[str, Cell]] = []
        if step.kind != "reading":
            cells += [("answer", step.answer), ("mark", _mark(step, result))]
        if step.kind in ("number", "choice"):
            cells.append(("tries", len(step.tries)))
        cells += list(_run_cells(step.work or Run()))[1:]
        cells.append(("changed data", "yes" if step.changed_data else None))
        yield from ((f"Step {step.step}: {name}", cell) for name, cell in cells)


def _run_cells(run: Run) -> Iterator[tuple[str, Cell]]:
    yield from (("Lab", run.lab), ("m", run.m), ("Steps", run.steps), ("State", run.state))
    yield "Cost", run.cost
    yield from ((f"Theta {place}", each) for place, each in enumerate(_flat(run.theta)))


def _flat(theta: list[Any] | None) -> list[float]:
    """Several classes have a list each, or None if they have no points."""
    rows = (each if isinstance(each, list) else [each] for each in theta or ())
    return [value for row in rows for value in row if value is not None]


def _guarded(text: str) -> str:
    return escaped(_printable(text).strip()) if text.strip() else ""


def _printable(text: str) -> str:
    """Without what would begin a new line, or be a command to the terminal."""
    return "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Zl", "Zp") else c for c in text)


def _aligned(rows: list[list[str]]) -> list[str]:
    rows = [list(map(_printable, row)) for row in rows]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
