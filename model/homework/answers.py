"""What a student hands in. It says what they answered and did, and never whether that is right."""

import io
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from model.content import Content
from model.files import document
from model.lessons.lesson import Lesson, Step

Kind = Literal["reading", "task", "choice", "number", "sentence"]


@dataclass(frozen=True, eq=False)
class Work:
    """A step's document."""

    content: Content

    @cached_property
    def data(self) -> bytes:
        """Written once, however often the answers are saved."""
        document.write(file := io.BytesIO(), self.content)
        return file.getvalue()


@dataclass(frozen=True)
class Response:
    """What was done in one step."""

    title: str
    kind: Kind
    answer: float | str | None = None
    """The number, the sentence or the choice. Typing that is not a number stays text."""
    tries: tuple[float | str, ...] = ()
    """Each number that was checked, or each choice that was pressed."""
    done: bool = False
    """Whether the window counted the step as done. No mark rests on it."""


@dataclass(frozen=True)
class Answers:
    lesson: str
    """Its title."""
    steps: tuple[Response, ...]
    student: str = ""
    place: int = 0
    """The step that was on screen."""


@dataclass(frozen=True)
class Homework:
    answers: Answers
    handout: dict[str, bytes]
    """The lesson's file, and then its data, by name. With them the student can go on anywhere."""
    work: dict[int, Work] = field(default_factory=dict)
    """By step, as the student left it."""
    proof: dict[int, Work] = field(default_factory=dict)
    """By step, at the moment when its task was done."""


def kind_of(step: Step) -> Kind:
    if step.number:
        return "number"
    if step.sentence:
        return "sentence"
    return "choice" if step.choices else "task" if step.until else "reading"


def unanswered(lesson: Lesson) -> Answers:
    return Answers(lesson.title, tuple(Response(s.title, kind_of(s)) for s in lesson.steps))


def belong(answers: Answers, lesson: Lesson) -> bool:
    """Whether they answer this lesson, or a copy of it with other words or right answers."""
    ours, theirs = (
        (each.lesson, [(step.title, step.kind) for step in each.steps])
        for each in (answers, unanswered(lesson))
    )
    return ours == theirs
