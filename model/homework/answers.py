"""What a student hands in. It says what they answered and did, and never whether that is right."""

import io
from collections.abc import Callable
from dataclasses import dataclass, field, replace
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

    @property
    def playing(self) -> bool:
        return bool(self.content.run and self.content.run.playing)

    def is_like(self, other: "Work") -> bool:
        """Whether both show the same."""
        return self is other or _outline(self.content) == _outline(other.content)

    def plays_on_from(self, other: "Work") -> bool:
        """Whether the other, if it is opened and left alone, comes to show the same."""
        ours, theirs = self.content.run, other.content.run
        if ours and theirs and self.playing and other.playing:
            ours = replace(ours, iteration=theirs.iteration, rewound=theirs.rewound)
        return self is other or Work(replace(self.content, run=ours)).is_like(other)


@dataclass(frozen=True)
class Response:
    """What was done in one step."""

    title: str
    kind: Kind
    answer: float | str | None = None
    """The number, the sentence or the choice. Typing that is not a number stays text."""
    tries: tuple[float | str, ...] = ()
    """Each number that was checked or saved, or each choice that was pressed."""
    done: bool = False
    """Whether the window counted the step as done. No mark rests on it."""

    @property
    def given(self) -> bool:
        return self.done or self.answer is not None or bool(self.tries)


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
    edited_points: bool = False
    origin: str = ""
    """Only in a recovery copy: the student's own file, if they have one."""

    @property
    def begun(self) -> bool:
        """Whether there is anything to lose. Reading the steps and trying settings is not work."""
        answers = self.answers
        return bool(answers.student or self.edited_points or any(s.given for s in answers.steps))

    def is_like(self, other: "Homework", same: Callable[[Work, Work], bool] = Work.is_like) -> bool:
        """Whether nothing differs but the step that is on screen."""
        return (
            replace(self.answers, place=0) == replace(other.answers, place=0)
            and self.work.keys() == other.work.keys()
            and all(same(work, other.work[place]) for place, work in self.work.items())
        )


def handed_in(response: Response) -> Response:
    """A number that is saved is a try, even if it was never checked."""
    answer, tries = response.answer, response.tries
    new = isinstance(answer, float) and tries[-1:] != (answer,)
    return replace(response, tries=(*tries, answer)) if new and answer is not None else response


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


def _outline(content: Content) -> tuple[object, ...]:
    """Curves are left out, since none changes unless something here does."""
    run = content.run and replace(content.run, earlier=None, playing=False)
    return content.table, content.settings, run, [kept.name for kept in content.kept]
