"""A session for any file that can begin one: a lesson, or a saved homework."""

from pathlib import Path

from gui.labs.lab_tabs import LabTabs
from gui.lessons import RECOVERY
from gui.lessons.homework_session import HomeworkSession
from gui.lessons.session import LessonSession
from gui.tasks import run_task
from model.files.kinds import HOMEWORK
from model.files.recovery_files import RecoveryFiles
from model.homework import archive
from model.homework.answers import Homework
from model.lessons.reading import load


def session_for(path: Path, lab_tabs: LabTabs, recovery_folder: Path) -> LessonSession:
    copy = RecoveryFiles.fresh(recovery_folder, RECOVERY)
    if path.suffix.lower() == HOMEWORK:
        session = HomeworkSession.resumed(read(path, lab_tabs), lab_tabs, copy)
        session.file.mark_opened(path)
        return session
    if load(path).homework:
        return HomeworkSession(path, lab_tabs, copy)
    return LessonSession(path, lab_tabs)


def read(path: Path, lab_tabs: LabTabs) -> Homework:
    return run_task(lab_tabs, "Opening the homework…", lambda _: archive.load(path))
