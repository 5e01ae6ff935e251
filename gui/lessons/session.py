"""One lesson under way: its labs, its panel, and the step that the student has reached."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from gui.labs.lab import Lab, class_of
from gui.labs.lab_tabs import LabTabs
from gui.lessons.guard import Guard
from gui.lessons.lesson_lab import LessonLab
from gui.lessons.replies import Replies
from gui.lessons.step_panel import StepPanel
from gui.tasks import give_turn, run_task
from gui.widgets.guard import soon
from model.labs import LABS
from model.lessons.lesson import Answer, Step, must_be_among
from model.lessons.reading import blaming, load, step_in
from model.lessons.scenes import Offer, Scene, prepare

LESSON_ONLY = "alpha", "scaling"


class LessonSession(QObject):
    left = Signal()
    """The student wants to stop."""
    finished = Signal()
    """The student has gone on from the last step."""
    progressed = Signal()
    """`place` or `done` has changed."""
    moved_points = Signal(str)
    """The student's points have gone to their own lab. It carries that lab's title."""

    def __init__(self, path: Path, lab_tabs: LabTabs) -> None:
        """Raises `Refusal` for a faulty lesson, before anything on screen has changed."""
        super().__init__()
        self.path, self.lesson, self._lab_tabs = path, load(path), lab_tabs
        self.place = 0
        self.done: set[int] = set()
        """The steps whose tasks have been done."""
        self._waiting = False
        self._guard: Guard | None = None
        self._replies: Replies | None = None
        """None while a scene is being set."""
        self._broken = ""
        """What the guard has found changed, until it is put back."""
        for place, step in enumerate(self.lesson.steps):
            with blaming(step_in(path, place)):
                must_be_among("In “lab”: There is no lab", step.lab, LABS)
        self.step_panel = StepPanel(self.lesson, self.back, self.again, self.onward, self.left.emit)
        self.step_panel.answered.connect(self._judge)
        self._lesson_labs: dict[str, LessonLab] = {}
        try:
            for key in {step.lab for step in self.lesson.steps}:
                self._lesson_labs[key] = LessonLab(
                    lab_tabs.build(key), partial(give_turn, lab_tabs)
                )
            offers = {key: lesson_lab.offer for key, lesson_lab in self._lesson_labs.items()}
            self._scenes = run_task(
                lab_tabs, "Opening the lesson…", lambda _: self._prepare_scenes(offers)
            )
        except BaseException:
            self.close()
            raise
        for lesson_lab in self._lesson_labs.values():
            lesson_lab.changed.connect(self._notice)
        lab_tabs.changed.connect(self._put_back_soon)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.place]

    @property
    def labs(self) -> list[Lab]:
        return [lesson_lab.lab for lesson_lab in self._lesson_labs.values()]

    def onward(self) -> None:
        last = self.place + 1 == len(self.lesson.steps)
        if last or self.lesson.guided or self.lesson.steps[self.place + 1].fresh:
            self._send_points_home()
        if last:
            self.finished.emit()
        elif self.lesson.guided:
            self.go_to(self.place + 1)
        else:
            self._enter(range(self.place + 1, self.place + 2))

    def back(self) -> None:
        self.go_to(max(self.place - 1, 0))

    def again(self) -> None:
        self.go_to(self.place)

    def go_to(self, place: int) -> None:
        self._enter(self.lesson.scene(place))

    def close(self) -> None:
        self._waiting, self._replies, self._broken = False, None, ""
        self.step_panel.footer.deleteLater()
        self.step_panel.deleteLater()
        for lesson_lab in self._lesson_labs.values():
            lesson_lab.close()
        self.deleteLater()

    def _prepare_scenes(self, offers: Mapping[str, Offer]) -> list[Scene]:
        """In another thread, as it reads files and works out what the views need of them."""
        scenes = prepare(self.lesson, self.path, offers)
        for step, scene in zip(self.lesson.steps, scenes, strict=True):
            if content := scene.content:
                settings = content.settings | scene.changes
                class_of(step.lab).studied(replace(content, settings=settings))
        return scenes

    def _send_points_home(self) -> None:
        """Spare the student a question about saving, if their own lab is still unused."""
        lab = self._lesson_labs[self.step.lab].lab
        lab.settle()
        made = lab.document
        if made.modified and not made.path:
            own = self._lab_tabs.get(made.lab).document
            if not (own.path or own.modified or own.undo.count()):
                # The lesson's α and scaling suit its own numbers, not those that come next.
                content = made.content_with_runs()
                settings = {k: v for k, v in content.settings.items() if k not in LESSON_ONLY}
                own.open(replace(content, settings=settings, run=None), None, made.name)
                own.mark_unsaved()
                made.mark_saved(None)
                self.moved_points.emit(LABS[made.lab].title)

    def _make_room(self) -> None:
        if (lab := self._lab_tabs.guest) and lab in self.labs:
            lab.ask_to_save()
            lab.document.mark_saved(None)

    def _set_scenes(self, lesson_lab: LessonLab, places: range) -> None:
        for place in places:
            lesson_lab.set_scene(self.lesson.steps[place], self._scenes[place], self.lesson.title)

    def _enter(self, places: range) -> None:
        """Set the scene of each of these steps in turn, and stop at the last."""
        if self.lesson.steps[places[0]].fresh:
            self._make_room()
        self._waiting, self._replies, self._broken, self.place = False, None, "", places[-1]
        lesson_lab = self._lesson_labs[self.step.lab]
        self._set_scenes(lesson_lab, places)
        if self._lab_tabs.guest not in self.labs:  # Nothing of this lesson is on show yet.
            give_turn(self._lab_tabs)
        pressed = [
            each for each in (self.step_panel.back, self.step_panel.onward) if each.hasFocus()
        ]
        lesson_lab.show_only(self.step.show)
        lesson_lab.trim(self.step, self.lesson.guided)
        if self._lab_tabs.guest in self.labs:  # The panel must not be missed for a turn.
            self._lab_tabs.lay_out(lesson_lab.lab)
        self._lab_tabs.get_ready(lesson_lab.lab)
        for other in self._lesson_labs.values():
            if other is not lesson_lab:
                other.tray.hide()
        self.step_panel.tell(self.place, lesson_lab.tray)
        lesson_lab.lab.put_beside(self.step_panel, self.step_panel.footer)
        if self._lab_tabs.guest not in self.labs:  # The panel was not on show.
            give_turn(self._lab_tabs)
        self._lab_tabs.host(lesson_lab.lab)
        for each in pressed:
            each.setFocus()
        if not self.step.task:
            self.done.add(self.place)
        self._waiting = bool(self.step.task)
        self.step_panel.mark(self.place, self.done, self._waiting)
        if self.lesson.guided:
            started = any(self.lesson.steps[place].start for place in places)
            self._guard = Guard(
                lesson_lab.lab, self.step, started and "start" not in self.step.allow
            )
        self._replies = Replies(self.step, lesson_lab)
        self.progressed.emit()
        self._notice()

    def _notice(self) -> None:
        lesson_lab, replies = self._lesson_labs[self.step.lab], self._replies
        if not replies:
            return
        if self._guard:
            if what := self._guard.broken():
                self._replies, self._broken = None, what
                self._put_back_soon()
                return
            self._guard.restart_if_adjusted()
        if not lesson_lab.lab.player.settled:
            return
        self.step_panel.follow(lesson_lab.fill(self.step.watch))
        if self.step.until:
            if success := replies.success():
                self._succeed(success)
            else:
                self.step_panel.hint(replies.hint())

    def _put_back_soon(self) -> None:
        if self._broken:
            soon(self.step_panel, self._put_back)

    def _put_back(self) -> None:
        """Points that the step let the student make are kept. One who is in another lab stays."""
        if (what := self._broken) and self._lab_tabs.lab in self.labs:
            document = self._lesson_labs[self.step.lab].lab.document
            made = document.table if "points" in self.step.allow and document.modified else None
            document.mark_saved(None)
            self.again()
            if made is not None and made.columns == document.columns:
                document.replace_rows(made)
            self.step_panel.remark(f"This step needs its own {what}, so it has begun again.")

    def _judge(self, choice: Answer) -> None:
        fill = self._lesson_labs[self.step.lab].fill
        if choice.right:
            self._succeed(fill(choice.reply or self.step.done or "That is right."))
        else:
            self.step_panel.say(fill(choice.reply or "Not quite. Try another."), good=False)

    def _succeed(self, remark: str) -> None:
        self.step_panel.say(remark, good=True)
        if self._waiting:
            self._waiting = False
            self.done.add(self.place)
            self.step_panel.mark(self.place, self.done, waiting=False)
            self.progressed.emit()
