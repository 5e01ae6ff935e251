import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from PySide6.QtCore import QLockFile, QTimer
from PySide6.QtWidgets import QApplication

from gui.canvas.canvas import Overlay
from gui.faults import APOLOGY, FaultReporter
from model.data.points import Points
from model.errors import Refusal
from model.files import draft
from model.labs import LABS
from tests.gui.checkers import make_a_move
from tests.gui.disk import IN_WORKING_FOLDER, POSIX, leftovers, room_for, saved_points, table
from tests.gui.user import sample_titles
from tests.plain import points_in

ROOT = Path(__file__).parents[2]
VICTIM = """
import sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from gui.app import launch
from model.data.points import Points

window = launch()
window.begin(Path(sys.argv[1]) if sys.argv[1:] else None)
window.lab.document.add(Points.of([1000.5, 2000], [1e5, 3e5]))
{then}
QApplication.exec()
"""
DIE_SAVING = """
import resource, signal
def die_saving():
    if list(Path("recovery").glob("*.npz")):
        signal.signal(signal.SIGXFSZ, signal.SIG_DFL)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        window.file_actions.save()
timer = QTimer(interval=10, timeout=die_saving)
timer.start()
"""
"""The kernel ends the process when its file reaches 100 bytes."""
ADDED = [(1000.5, 1e5), (2000, 3e5)]


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "recovery"


@pytest.fixture
def victim(tmp_path):
    """Start the real application in a process of its own, with the test's recovery folder."""
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    processes = []

    def start(*arguments, then=""):
        command = [sys.executable, "-c", IN_WORKING_FOLDER + VICTIM.format(then=then), *arguments]
        processes.append(subprocess.Popen(command, env=environment, cwd=tmp_path))
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


def drafts(folder):
    return sorted(folder.glob("*.npz"))


def kept(folder):
    return [points_in(draft.load(path)[0]) for path in drafts(folder)]


def crash(user, folder):
    """Close a window, leaving the recovery files as they were while it was open."""
    unsaved = [lab.document for lab in user.window.lab_tabs.labs.values() if lab.document.modified]

    def is_kept(document):
        copies = [draft.load(path)[0] for path in drafts(folder)]
        return any(
            copy.table == document.table
            and document.spec.settings_for(copy.table, copy.settings).own_work
            == document.settings.own_work
            for copy in copies
            if copy.lab == document.lab
        )

    user.wait(lambda: all(map(is_kept, unsaved)))
    files = {path: path.read_bytes() for path in drafts(folder)}
    user.will(*["Discard"] * len(unsaved))
    user.window.close()
    for path, data in files.items():
        path.write_bytes(data)


def notice(user):
    return user.window.notice.message.text() if user.window.notice.isVisible() else ""


def test_work_comes_back_after_a_kill_but_not_while_its_process_lives(launch, victim, folder):
    process, bystander = victim(), launch()
    bystander.wait(lambda: drafts(folder))
    assert launch().points == []
    process.kill()
    process.wait()
    user = launch()
    assert user.points == ADDED
    assert user.window.isWindowModified()
    assert "unsaved work is back" in notice(user)
    assert launch().points == []


@POSIX
def test_death_in_mid_save_leaves_the_old_file_and_the_new_work(launch, victim, tmp_path):
    first = launch()
    first.add()
    first.save_as(path := tmp_path / "street.descent")
    process = victim(path, then=DIE_SAVING)
    assert process.wait(60) < 0
    assert [cut.stat().st_size for cut in tmp_path.glob(".street*")] == [100]
    assert saved_points(path) == first.points
    user = launch()
    assert leftovers(tmp_path) == []
    user.keys("Ctrl+S")
    assert saved_points(path) == first.points + ADDED


def test_every_lab_gets_its_work_back(launch, user, folder):
    for entry in LABS.values():
        user.tab(entry.title)
        user.sample(next(iter(sample_titles(user.lab))))
        document = user.lab.document
        document.assign("trim", table=document.table[3:], note="Mine")
        if not document.columns:
            make_a_move(user)
    before = {key: lab.document.content() for key, lab in user.window.lab_tabs.labs.items()}
    crash(user, folder)
    again = launch()
    assert {
        key: lab.document.content() for key, lab in again.window.lab_tabs.labs.items()
    } == before
    assert all(entry.title in notice(again) for entry in LABS.values())
    assert notice(again).endswith("Cocktail party, Checkers and Film ratings.")


def test_the_run_comes_back_where_it_was(launch, user, folder):
    user.pause()
    user.add()
    user.step(4)
    user.click(500, 100_000)
    there = user.moment
    crash(user, folder)
    moment = launch().moment
    assert moment.iteration == 4
    assert moment.position == pytest.approx(there.position)


def test_edits_that_never_pause_are_still_written(user, folder):
    document, brush = user.lab.document, QTimer(user.window, interval=20)
    brush.timeout.connect(lambda: document.add(Points.of([len(document.points)], [1]), brush))
    brush.start()
    user.wait(lambda: drafts(folder))
    first = len(kept(folder)[0])
    user.wait(lambda: len(kept(folder)[0]) > first)
    brush.stop()
    user.wait(lambda: kept(folder) == [document.points])
    user.wait(lambda: not any(t.isActive() for t in user.window.recovery.findChildren(QTimer)))


@pytest.mark.parametrize("way", ["save", "undo", "new", "quit"])
def test_the_copy_goes_once_there_is_nothing_to_lose(user, folder, tmp_path, way):
    user.click(1000, 200_000)
    user.wait(lambda: drafts(folder))
    if way == "save":
        user.save_as(tmp_path / "street")
    elif way == "undo":
        user.keys("Ctrl+Z")
    else:
        user.will("Discard")
        user.menu("File", way.title())
    user.wait(lambda: not list(folder.iterdir()))


def test_recovered_work_survives_a_second_crash_and_its_discard_can_be_undone(launch, user, folder):
    user.add()
    crash(user, folder)
    crash(launch(), folder)
    again = launch()
    again.press("Discard")
    assert (again.points, notice(again)) == ([], "")
    again.wait(lambda: not drafts(folder))
    again.keys("Ctrl+Z")
    assert again.points == user.points
    again.wait(lambda: drafts(folder))


def test_saving_recovered_work_withdraws_the_offer_to_discard_it(launch, user, folder, tmp_path):
    user.add()
    crash(user, folder)
    again = launch()
    again.save_as(tmp_path / "street")
    assert notice(again) == ""


def test_two_windows_keep_their_own_copies(launch, user, folder):
    user.add()
    user.wait(lambda: drafts(folder))
    other = launch()
    assert other.points == []
    other.click(500, 100_000)
    user.wait(lambda: sorted(map(len, kept(folder))) == [1, 5])
    other.will("Discard")
    other.window.close()
    assert kept(folder) == [user.lab.document.points]


def test_two_crashed_windows_both_get_their_work_back(launch, user, folder):
    other = launch()
    user.add()
    other.click(500, 100_000)
    user.wait(lambda: sorted(map(len, kept(folder))) == [1, 5])
    crash(user, folder)
    crash(other, folder)
    again = launch()
    first = again.points
    again.will("Discard")
    again.press("Restore")
    assert sorted([first, again.points]) == sorted([user.points, other.points])


def test_a_file_on_the_command_line_and_a_recovery_both_survive(launch, user, folder, tmp_path):
    user.add()
    crash(user, folder)
    source = table(tmp_path / "sales.csv", "1,2\n3,5\n")
    ignoring = launch(source)
    assert ignoring.points == [(1, 2), (3, 5)]
    assert "is waiting" in notice(ignoring)
    ignoring.window.close()
    again = launch(source)
    again.press("Restore")
    assert again.points == user.points


def test_a_bad_file_on_the_command_line_does_not_stop_a_recovery(launch, user, folder, tmp_path):
    user.add()
    crash(user, folder)
    assert launch(tmp_path / "absent.csv", "OK").points == user.points


def test_recovered_work_knows_its_file_and_that_it_has_changed(launch, user, folder, tmp_path):
    user.add()
    user.save_as(path := tmp_path / "street.descent")
    user.click(500, 100_000)
    crash(user, folder)
    path.write_bytes(path.read_bytes() + b"\n")
    again = launch(path)
    assert again.points == user.points
    again.will("Cancel")
    again.keys("Ctrl+S")
    assert "changed on disk" in again.messages[0]


@pytest.mark.parametrize("harm", ["cut", "emptied", "a digit changed", "foreign"])
def test_a_damaged_copy_is_set_aside(launch, user, folder, harm):
    user.add()
    crash(user, folder)
    (path,) = drafts(folder)
    data, x = path.read_bytes(), np.float64(user.points[0][0])
    changed = data.replace(x.tobytes(), (x + 1).tobytes())
    path.write_bytes({"cut": data[:-40], "emptied": b"", "foreign": b"{}"}.get(harm, changed))
    again = launch()
    assert again.points == []
    assert "could not be recovered" in notice(again)
    assert [each.suffix for each in folder.iterdir()] == [".damaged"]
    assert notice(launch()) == ""


def test_a_folder_that_cannot_be_made_is_reported(user, folder):
    folder.write_text("A file is in the way.")
    user.add()
    user.wait(lambda: "No recovery copy" in notice(user))
    folder.unlink()
    user.wait(lambda: kept(folder) == [user.lab.document.points] and not notice(user))


@pytest.mark.parametrize("lock", ["empty", "another machine's", "a living pid", "not a file"])
def test_no_lock_that_nobody_holds_stops_a_recovery(launch, user, folder, lock):
    user.add()
    crash(user, folder)
    path = drafts(folder)[0].with_suffix(".lock")
    if lock == "not a file":
        if sys.platform == "win32":
            pytest.skip("There, a file that cannot be opened is one in use.")
        path.mkdir()
    else:
        texts = {"empty": "", "a living pid": f"{os.getpid()}\npython\n\n"}
        path.write_text(texts.get(lock, "4242\npython\nlibrary-pc-7\n0123abcd\n4567\n"))
    assert launch().points == user.points


@POSIX
def test_work_is_recovered_on_a_full_disk(launch, user, folder):
    user.add()
    crash(user, folder)
    with room_for(0):
        again = launch()
    assert again.points == user.points


def test_the_lock_of_a_window_of_the_first_release_is_respected(launch, user, folder):
    user.add()
    crash(user, folder)
    lock = QLockFile(str(drafts(folder)[0].with_suffix(".lock")))
    assert lock.tryLock(0)
    assert launch().points == []
    lock.unlock()
    assert launch().points == user.points


def test_a_copy_that_is_in_use_waits_for_the_next_launch(launch, user, folder, monkeypatch):
    def refuse(*_):
        raise PermissionError(13, "Permission denied")

    user.add()
    crash(user, folder)
    with monkeypatch.context() as patch:
        patch.setattr(np, "load", refuse)
        assert "tried again" in notice(launch())
    assert launch().points == user.points


def test_a_recovery_copy_of_the_first_release_opens(launch, folder):
    folder.mkdir()
    shutil.copy(ROOT / "tests/model/files/version-1/housing-recovery.npz", folder)
    user = launch()
    assert user.points == [(1250, 310_000), (980, 255_000), (2104.5, 480_000), (1675, 402_500)]
    assert (user.lab.document.name, user.moment.iteration) == ("street", 25)


def test_discard_is_not_offered_once_there_is_new_work(launch, user, folder):
    user.add()
    crash(user, folder)
    again = launch()
    QApplication.processEvents()
    place = again.lab.geometry(), again.window.lab_tabs.geometry()
    again.click(500, 100_000)
    QApplication.processEvents()
    assert not again.window.notice.offer.isVisible()
    assert (again.lab.geometry(), again.window.lab_tabs.geometry()) == place
    assert len(again.points) == 6


@POSIX
def test_a_full_disk_is_reported_and_keeps_the_last_copy_until_there_is_room(user, folder):
    user.add()
    user.wait(lambda: [len(points) for points in kept(folder)] == [5])
    with room_for(50_000):
        user.lab.document.add(Points.of(*np.ones((2, 10_000))))
        user.wait(lambda: "no room" in notice(user))
        assert len(kept(folder)[0]) == 5
    user.wait(lambda: not notice(user))
    assert len(kept(folder)[0]) == 10_005


@pytest.mark.parametrize("fault", [ZeroDivisionError, Refusal])
def test_a_fault_in_drawing_gets_one_dialog_and_costs_no_point(
    user, folder, tmp_path, monkeypatch, fault
):
    painting = []

    class Broken(Overlay):
        def over(self, sketch):
            painting.append(sketch.painter)
            raise fault("no ink")

    def copy_details(dialog):
        assert not user.lab.canvas.viewport().paintingActive()
        user.lab.canvas.viewport().repaint()
        next(b for b in dialog.buttons() if b.text() == "Copy details").click()

    monkeypatch.setattr(sys, "excepthook", FaultReporter(user.window.notice))
    user.add()
    user.will(copy_details)
    user.lab.canvas.overlay = Broken()
    user.lab.canvas.redraw()
    user.wait(lambda: len(painting) > 5 and notice(user) == APOLOGY)
    assert user.messages == [APOLOGY]
    assert f"{fault.__name__}: no ink" in QApplication.clipboard().text()
    user.wait(lambda: kept(folder) == [user.lab.document.points])
    user.save_as(tmp_path / "street")
    assert len(saved_points(tmp_path / "street.descent")) == 5
