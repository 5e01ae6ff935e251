"""Beginning and ending lessons, and remembering which have been finished."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QSettings

from gui import dialogs
from gui.lessons import SUFFIX
from gui.lessons.course import Course
from gui.window.menu import Entries, Item, literal
from gui.window.notice import Notice
from gui.window.shelf import Shelf
from model.lessons.reading import built_in, load


class School:
    def __init__(self, shelf: Shelf, notice: Notice, preferences: QSettings) -> None:
        self._shelf, self._notice, self._preferences = shelf, notice, preferences
        self.course: Course | None = None
        self._titles = {path: load(path).title for path in built_in()}
        self._next = next(iter(self._titles))

    def entries(self) -> Entries:
        """A tick marks each lesson whose every task has been done."""
        return [
            Item(
                f"{number // 10 or ''}&{number % 10}  {literal(title)}",
                partial(self.open, path),
                checked=partial(self._is_finished, path),
            )
            for number, (path, title) in enumerate(self._titles.items(), 1)
        ]

    def choose(self, folder: Path) -> None:
        kinds = [f"Lessons (*{SUFFIX})", "All files (*)"]
        folder = folder if not self.course or self._is_ours() else self.course.path.parent
        self.open(dialogs.paths_to_open(self._shelf, "Open a Lesson", folder, kinds)[0])

    def open(self, path: Path) -> None:
        """A lesson that is refused leaves the present one as it was."""
        course = Course(path.absolute(), self._shelf)
        try:
            self.leave()
        except BaseException:
            course.close()
            raise
        self.course = course
        course.left.connect(self.leave)
        course.finished.connect(self._finish)
        course.moved_points.connect(self._tell_of_points)
        for lab in course.labs:
            self._shelf.admit(lab)
        course.again()

    def leave(self) -> None:
        if lab := self._shelf.guest:
            lab.make_room()
        self.close()

    def close(self) -> None:
        """End the lesson, whose work the user has saved or let go."""
        self._notice.withdraw(self._open_next)
        if course := self.course:
            self.course = None
            self._shelf.host(None)
            course.close()

    def _finish(self) -> None:
        assert self.course
        course, paths = self.course, list(self._titles)
        whole = len(course.done) == len(course.lesson.steps)
        text = f"That is the end of “{course.lesson.title}”."
        if whole and self._is_ours():
            self._preferences.setValue(f"finished/{course.path.stem}", True)
        self.leave()
        here = self._shelf.lab
        if course.path in paths[:-1]:
            self._next = paths[paths.index(course.path) + 1]
            text = f"{text} Next comes “{self._titles[self._next]}”."
            self._notice.say(text, "Begin the next lesson", self._open_next, here, "good")
        else:
            self._notice.say(text, about=here, tone="good")

    def _tell_of_points(self, title: str) -> None:
        self._notice.say(f"The points that you made are kept in the tab “{title}”.", tone="good")

    def _open_next(self) -> None:
        self.open(self._next)

    def _is_ours(self) -> bool:
        return self.course is not None and self.course.path in self._titles

    def _is_finished(self, path: Path) -> bool:
        return self._preferences.contains(f"finished/{path.stem}")
