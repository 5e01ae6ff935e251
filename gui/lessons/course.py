"""One lesson under way: its labs, its guide, and the step that the student has reached."""

from pathlib import Path

from PySide6.QtCore import QObject, Signal

from gui.labs import LABS
from gui.labs.lab import Lab
from gui.lessons.bench import Bench
from gui.lessons.guide import Guide
from gui.tasks import run_task
from gui.window.shelf import Shelf
from model.lessons.conditions import met
from model.lessons.lesson import Choice, Step, must_be_among
from model.lessons.reading import blaming, load, step_in
from model.lessons.scenes import prepare


class Course(QObject):
    left = Signal()
    """The student wants to stop."""
    finished = Signal()
    """The student has gone on from the last step."""
    moved_points = Signal(str)
    """The student's points have gone to their own lab. It carries that lab's title."""

    def __init__(self, path: Path, shelf: Shelf) -> None:
        """Raises `Refusal` for a faulty lesson, before anything on screen has changed."""
        super().__init__()
        self.path, self.lesson, self._shelf = path, load(path), shelf
        self.place = 0
        self.done: set[int] = set()
        """The steps whose tasks have been done."""
        self._waiting = False
        for place, step in enumerate(self.lesson.steps):
            with blaming(step_in(path, place)):
                must_be_among("In “lab”: There is no lab", step.lab, LABS)
        self.guide = Guide(self.lesson, self.back, self.again, self.onward, self.left.emit)
        self.guide.answered.connect(self._judge)
        self._benches = {key: Bench(key) for key in {step.lab for step in self.lesson.steps}}
        try:
            offers = {key: bench.offer for key, bench in self._benches.items()}
            self._scenes = run_task(
                shelf, "Opening the lesson…", lambda _: prepare(self.lesson, path, offers)
            )
        except BaseException:
            self.close()
            raise
        for bench in self._benches.values():
            bench.changed.connect(self._notice)

    @property
    def step(self) -> Step:
        return self.lesson.steps[self.place]

    @property
    def labs(self) -> list[Lab]:
        return [bench.lab for bench in self._benches.values()]

    def onward(self) -> None:
        last = self.place + 1 == len(self.lesson.steps)
        if last or self.lesson.steps[self.place + 1].fresh:
            self._send_points_home()
        if last:
            self.finished.emit()
        else:
            self._enter(range(self.place + 1, self.place + 2))

    def back(self) -> None:
        self._enter(self.lesson.scene(max(self.place - 1, 0)))

    def again(self) -> None:
        self._enter(self.lesson.scene(self.place))

    def close(self) -> None:
        self._waiting = False
        self.guide.deleteLater()
        for bench in self._benches.values():
            bench.lab.document.mark_saved(None)
            bench.lab.stop()
            bench.tray.deleteLater()
            bench.lab.deleteLater()

    def _send_points_home(self) -> None:
        """Spare the student a question about saving, if their own lab is still unused."""
        lab = self._benches[self.step.lab].lab
        lab.settle()
        made = lab.document
        if made.modified and not made.path:
            own = self._shelf.get(made.lab).document
            if not (len(own.points) or own.path or own.modified or own.undo.count()):
                own.open(made.content_with_runs(), None, made.name)
                own.mark_unsaved()
                made.mark_saved(None)
                self.moved_points.emit(LABS[made.lab].title)

    def _enter(self, places: range) -> None:
        """Set the scene of each of these steps in turn, and stop at the last."""
        if (lab := self._shelf.guest) and self.lesson.steps[places[0]].fresh:
            lab.make_room()
            lab.document.mark_saved(None)
        self._waiting, self.place = False, places[-1]
        bench = self._benches[self.step.lab]
        for place in places:
            bench.set_scene(self.lesson.steps[place], self._scenes[place], self.lesson.title)
        pressed = [each for each in (self.guide.back, self.guide.onward) if each.hasFocus()]
        for other in self._benches.values():
            if other is not bench:
                other.tray.hide()
        bench.show_only(self.step.show)
        self.guide.tell(self.place, bench.tray)
        bench.lab.put_beside(self.guide)
        self._shelf.host(bench.lab)
        for each in pressed:
            each.setFocus()
        if not self.step.task:
            self.done.add(self.place)
        self._waiting = bool(self.step.task)
        self.guide.mark(self.place, self.done, self._waiting)
        self._notice()

    def _notice(self) -> None:
        bench, until = self._benches[self.step.lab], self.step.until
        if self._waiting and until and bench.lab.player.settled and met(until, bench.read):
            self._succeed(self.step.done or "Done.")

    def _judge(self, choice: Choice) -> None:
        if choice.right:
            self._succeed(choice.reply or self.step.done or "That is right.")
        else:
            self.guide.say(choice.reply or "Not quite. Try another.", good=False)

    def _succeed(self, remark: str) -> None:
        self._waiting = False
        self.done.add(self.place)
        self.guide.say(remark, good=True)
        self.guide.mark(self.place, self.done, waiting=False)
