"""What `descent show` finds in one file. The fields are the keys of its JSON."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from model.content import Content
from model.errors import Refusal
from model.files import document
from model.files.kinds import HOMEWORK
from model.homework import archive
from model.homework.answers import Answers, Homework, Kind
from model.homework.marking import Key
from model.homework.replay import replay
from model.lessons.reading import blaming


@dataclass(kw_only=True)
class Run:
    lab: str | None = None
    m: int | None = None
    steps: int | None = None
    theta: list[Any] | None = None
    cost: float | None = None
    state: str | None = None


@dataclass(kw_only=True)
class StepResult:
    step: int
    title: str
    kind: Kind
    answer: float | str | None
    tries: list[float | str]
    right: bool | None
    changed_data: bool | None
    work: Run | None


@dataclass(kw_only=True)
class FileResult(Run):
    """For a homework, the run is that of the step that was on screen."""

    name: str
    path: str
    student: str | None = None
    lesson: str | None = None
    marked_with: str | None = None
    right: int | None = None
    out_of: int | None = None
    answers: list[StepResult] = field(default_factory=list)
    error: str | None = None


def result_of(path: Path, key_for: Callable[[Answers], Key | None]) -> FileResult:
    try:
        if path.suffix.lower() != HOMEWORK:
            content = document.load(path)
            with blaming(f"“{path.name}”"):
                return FileResult(name=path.name, path=str(path), **asdict(_run(content)))
        homework = archive.load(path)
        with blaming(f"“{path.name}”"):
            return _marked(path, homework, key_for(homework.answers))
    except Refusal as refusal:
        return FileResult(name=path.name, path=str(path), error=str(refusal))


def _run(content: Content) -> Run:
    seen = replay(content)
    run = Run(lab=content.lab, m=len(content.table))
    if (moment := seen.moment) and (status := seen.status):
        run.steps, run.cost, run.state = moment.iteration, moment.cost, status.state.name.lower()
        run.theta = seen.spec.theta(moment)
    return run


def _marked(path: Path, homework: Homework, key: Key | None) -> FileResult:
    answers = homework.answers
    runs = {place: _run(work.content) for place, work in homework.work.items()}
    steps = [
        StepResult(
            step=place + 1,
            title=each.title,
            kind=each.kind,
            answer=("done" if each.done else None) if each.kind == "task" else each.answer,
            tries=list(each.tries),
            right=key.mark(homework, place) if key else None,
            changed_data=key.changed_data(homework, place) if key else None,
            work=runs.get(place),
        )
        for place, each in enumerate(answers.steps)
    ]
    marks = [step.right for step in steps if step.right is not None]
    return FileResult(
        **asdict(runs.get(answers.place, Run())),
        name=path.name,
        path=str(path),
        student=answers.student,
        lesson=answers.lesson,
        marked_with=str(key.path) if key else None,
        right=sum(marks) if key else None,
        out_of=len(marks) if key else None,
        answers=steps,
    )
