"""Beginning and ending lessons, and remembering which have been finished."""

from functools import partial
from hashlib import sha256
from itertools import pairwise
from pathlib import Path

from PySide6.QtCore import QSettings

from gui import dialogs
from gui.labs.lab_tabs import LabTabs
from gui.lessons import opening
from gui.lessons.homework_session import HomeworkSession
from gui.lessons.session import LessonSession
from gui.tasks import give_turn
from gui.widgets.menu import Entries, Item, literal
from gui.widgets.notice import Notice
from model.errors import Refusal
from model.files.kinds import HOMEWORK, LESSON
from model.files.recovery_files import RecoveryFiles
from model.lessons.reading import built_in, title_of


class LessonLibrary:
    def __init__(
        self, lab_tabs: LabTabs, notice: Notice, preferences: QSettings, recovery_folder: Path
    ) -> None:
        self._recovery_folder, self._news = recovery_folder, ""
        self._lab_tabs, self._notice, self._preferences = lab_tabs, notice, preferences
        self.session: LessonSession | None = None
        self._titles = {path: title_of(path) for path in built_in()}
        self._next = next(iter(self._titles))

    def entries(self) -> Entries:
        """A tick marks each lesson whose every task has been done."""
        return [
            Item(
                f"{number // 10 or ''}{'&' * (number <= 10)}{number % 10}  {literal(title)}",
                partial(self.open, path),
                checked=partial(self._is_finished, path),
            )
            for number, (path, title) in enumerate(self._titles.items(), 1)
        ]

    def open_first(self) -> None:
        self.open(built_in()[0])

    def choose(self, folder: Path) -> None:
        kinds = [f"Lessons and homework (*{LESSON} *{HOMEWORK})", "All files (*)"]
        folder = folder if not self.session or self._is_ours() else self.session.path.parent
        self.open(dialogs.paths_to_open(self._lab_tabs, "Open a Lesson", folder, kinds)[0])

    def open(self, path: Path) -> None:
        """A lesson that is refused leaves the present one as it was."""
        self._begin(opening.session_for(path.absolute(), self._lab_tabs, self._recovery_folder))

    def recover(self, copy: RecoveryFiles, at_once: bool) -> None:
        """Bring back a homework that a crash left unsaved, or else offer to."""
        try:
            homework = opening.read(copy.path, self._lab_tabs)
        except Refusal as refusal:
            self._notice.say(f"A homework could not be recovered. {copy.give_up(refusal)}")
            return

        def restore() -> None:
            if not copy.claim():
                raise Refusal("Another window has those answers.")
            self._begin(HomeworkSession.resumed(homework, self._lab_tabs, copy))

        answers = f"Your unsaved answers to “{homework.answers.lesson}”"
        if at_once and not self.session:
            restore()
            self._news = f"Descent Lab did not close properly. {answers} are back."
            self._notice.say(self._news)
        else:
            copy.release()
            self._notice.say(f"{answers} were recovered, and are waiting.", "Restore", restore)

    def _begin(self, session: LessonSession) -> None:
        try:
            self._ask_to_save()
        except BaseException:
            session.close()
            raise
        if isinstance(session, HomeworkSession) and session.file.outdated and session.file.path:
            session.close()  # The student has just saved over this very file.
            self.close()
            self.open(session.file.path)
            return
        # The lesson before stays on show until this one is ready to take its place.
        self._withdraw_notices()
        old, self.session = self.session, session
        try:
            self._start(session)
        except BaseException:
            self.close()
            raise
        finally:
            if old:
                self._discard(old)

    def _start(self, session: LessonSession) -> None:
        session.left.connect(self.leave)
        session.finished.connect(self._finish)
        session.moved_points.connect(self._tell_of_points)
        for lab in session.labs:
            self._lab_tabs.admit(lab)
        if following := self._after(session.path):
            title = self._titles[following]
            session.step_panel.offer_next(title, lambda: self._go_on(following))
        if isinstance(session, HomeworkSession):
            session.file.writer.warned.connect(self._notice.say)
            session.file.writer.mended.connect(self._notice.retract)
            session.file.saved.connect(lambda: self._notice.retract(self._news))
            session.begin()
        else:
            self._resume(session)

    def leave(self) -> None:
        self._ask_to_save()
        self.close()

    def close(self) -> None:
        """End the lesson, whose work the user has saved or let go."""
        self._withdraw_notices()
        if session := self.session:
            self.session = None
            self._lab_tabs.host(None)
            self._discard(session)

    def _discard(self, session: LessonSession) -> None:
        """What has taken its place is painted first, since its many controls are slow to free."""
        give_turn(self._lab_tabs)
        session.close()

    def _ask_to_save(self) -> None:
        if lab := self._lab_tabs.guest:
            lab.ask_to_save()

    def _withdraw_notices(self) -> None:
        self._notice.withdraw(self._open_next)
        self._notice.retract(self._news)
        self._notice.withdraw(self._begin_again)

    def _resume(self, session: LessonSession) -> None:
        """Only our own lessons have a tick, so only their done steps are remembered."""
        kept = str(self._preferences.value(_progress_key(session), ""))
        steps = range(len(session.lesson.steps))
        place, *done = [int(n) for n in kept.split() if n.isdecimal() and int(n) in steps] or [0]
        session.place = place
        session.done.update(done if self._is_ours() else ())
        session.progressed.connect(self._remember)
        session.again()
        if place:
            text = f"You left this lesson at step {place + 1}, so it goes on from there."
            self._notice.say(text, "Go to step 1", self._begin_again, self._lab_tabs.lab, "plain")

    def _remember(self) -> None:
        if session := self.session:
            self._notice.withdraw(self._begin_again)
            steps = " ".join(map(str, [session.place, *sorted(session.done)]))
            self._preferences.setValue(_progress_key(session), steps)
            if len(session.done) == len(session.lesson.steps) and self._is_ours():
                self._preferences.setValue(f"finished/{session.path.stem}", True)

    def _begin_again(self) -> None:
        if self.session:
            self.session.go_to(0)

    def _after(self, path: Path) -> Path | None:
        return dict(pairwise(self._titles)).get(path)

    def _go_on(self, path: Path) -> None:
        assert self.session
        key = _progress_key(self.session)
        self.open(path)
        self._preferences.remove(key)

    def _finish(self) -> None:
        assert self.session
        session = self.session
        text = f"That is the end of “{session.lesson.title}”."
        self.leave()
        blank = session.blank_steps if isinstance(session, HomeworkSession) else []
        if blank:
            which = "step" if len(blank) == 1 else "steps"
            text = f"{text} You left {which} {', '.join(map(str, blank))} unanswered."
        if isinstance(session, HomeworkSession) and (path := session.file.path):
            text = f"{text} The file to hand in is “{path}”."
        self._preferences.remove(_progress_key(session))
        here = self._lab_tabs.lab
        if following := self._after(session.path):
            self._next = following
            text = f"{text} Next comes “{self._titles[self._next]}”."
            self._notice.say(text, "Begin the next lesson", self._open_next, here, "good")
        else:
            self._news = text
            self._notice.say(text, about=here, tone="warning" if blank else "good")

    def _tell_of_points(self, title: str) -> None:
        self._notice.say(f"What you made is kept in the lab “{title}”.", tone="good")

    def _open_next(self) -> None:
        self.open(self._next)

    def _is_ours(self) -> bool:
        return self.session is not None and self.session.path in self._titles

    def _is_finished(self, path: Path) -> bool:
        return self._preferences.contains(f"finished/{path.stem}")


def _progress_key(session: LessonSession) -> str:
    """A lesson whose steps have been renamed or moved begins afresh."""
    titles = [session.path.name, *(step.title for step in session.lesson.steps)]
    return f"progress/{sha256(ascii(titles).encode()).hexdigest()[:16]}"
