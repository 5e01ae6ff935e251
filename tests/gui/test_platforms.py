"""What Windows and macOS do differently, as far as any platform can show it."""

import ast
import os
import re
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QObject, QStandardPaths, Qt
from PySide6.QtGui import QColor, QFont, QIcon, QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMenu, QTableView, QWidget

from gui import dialogs, icons, preflight
from gui.state.naming import suggest
from gui.widgets import keys
from gui.window.desktop import log_off
from model.labs import LABS
from tests.gui.disk import IN_WORKING_FOLDER, saved_points
from tests.gui.test_folders import begins

ROOT = Path(__file__).parents[2]
DIFFERS_ON_A_MAC = re.compile(r"\b(Ctrl|Cmd|Alt|F11)\b|⌘")
ONLY_A_KEY = re.compile(r"((Ctrl|Alt|Shift|Meta)\+)*\S*")
SHOWS_TEXT = re.compile(r"label|\w*button|check_box|explain|put|say|tell|set\w*(Text|ToolTip)")


def spelt_by_hand(source):
    """A string may be a key and nothing else, so long as it is not put straight on screen."""
    nodes = list(ast.walk(ast.parse(source)))
    notes = {node.value for node in nodes if isinstance(node, ast.Expr)}
    calls = [node for node in nodes if isinstance(node, ast.Call)]
    calls = [call for call in calls if SHOWS_TEXT.fullmatch(ast.unparse(call.func).split(".")[-1])]
    shown = {argument for call in calls for argument in call.args}
    return [
        node.value
        for node in nodes
        if isinstance(node, ast.Constant) and node not in notes
        if isinstance(node.value, str) and DIFFERS_ON_A_MAC.search(node.value)
        if node in shown or not ONLY_A_KEY.fullmatch(node.value)
    ]


def sources(*packages):
    paths = (path for package in packages for path in (ROOT / package).rglob("*.py"))
    return {path.relative_to(ROOT).as_posix(): path.read_text(encoding="utf-8") for path in paths}


def test_no_text_spells_a_key_by_hand():
    """Use `with_key` or `spelt`, from gui/widgets/keys.py."""
    sample = 'tip = f"{tip} (Ctrl+{n})"; label("Alt+X"); Item(["Ctrl+I"])'
    assert set(spelt_by_hand(sample)) == {" (Ctrl+", "Alt+X"}
    found = {name: spelt_by_hand(source) for name, source in sources("gui", "model").items()}
    for lesson in (ROOT / "resources/lessons").glob("*.toml"):
        found[lesson.name] = DIFFERS_ON_A_MAC.findall(lesson.read_text(encoding="utf-8"))
    assert {name: texts for name, texts in found.items() if texts} == {}


def test_on_a_mac_no_command_has_a_key_that_the_system_keeps(launch, monkeypatch):
    monkeypatch.setattr(keys, "MAC", True)
    user = launch()
    used = {key.toString() for action in user.window.actions() for key in action.shortcuts()}
    kept = "Ctrl+Tab Ctrl+Shift+Tab Ctrl+Space Ctrl+H Ctrl+M Ctrl+` Meta+Left Meta+Right F11"
    assert used.isdisjoint(kept.split())
    user.keys("Meta+Tab")
    assert user.lab.tabs.currentIndex() == 1


@pytest.mark.parametrize("key", ["Ctrl+W", "Esc", QKeySequence.StandardKey.Close])
def test_help_closes_alone(user, key):
    user.keys("F1")
    manual = user.window.manual
    user.wait(manual.isActiveWindow)
    QTest.keySequence(manual.view, QKeySequence(key))
    assert (manual.isVisible(), user.window.isVisible()) == (False, True)


def test_the_systems_own_typefaces_for_menus_tables_and_messages_are_not_used(user):
    for kind in ("QMenu", "QMenuBar", "QAbstractItemView", "QHeaderView", "QMessageBox"):
        QApplication.setFont(QFont("Serif"), kind)
    families = set()

    def look(box):
        for part in (*box.findChildren(QLabel), QMenu(box), QTableView(box)):
            part.ensurePolished()
            families.update(each.font().family() for each in (part, *part.findChildren(QWidget)))
        box.accept()

    user.will(look)
    dialogs.tell(user.window, "Some words")
    QApplication.setFont(QApplication.font())
    assert families == {"Inter"}


@pytest.mark.parametrize("key", LABS)
def test_no_part_of_a_lab_flashes_up_as_a_window_of_its_own(user, qapp, key):
    strays = []

    class Watch(QObject):
        def eventFilter(self, part, event):
            if event.type() == QEvent.Type.Show and isinstance(part, QWidget) and not part.parent():
                strays.append(type(part).__name__)
            return False

    qapp.installEventFilter(watch := Watch())
    user.window.lab_tabs.host(lab := user.window.lab_tabs.build(key))
    for page in range(lab.tabs.count()):
        lab.tabs.setCurrentIndex(page)
    qapp.removeEventFilter(watch)
    user.window.lab_tabs.host(None)
    lab.stop()
    assert strays == []


def test_icons_are_drawn_in_their_colour_and_differ(qapp):
    def drawn(name, mode=QIcon.Mode.Normal):
        return icons.icon(name, "#ff0000", "#0000ff").pixmap(64, 64, mode).toImage()

    assert drawn("minus").pixelColor(32, 32) == QColor("#ff0000")
    assert drawn("minus", QIcon.Mode.Disabled).pixelColor(32, 32) == QColor("#0000ff")
    assert drawn("minus").pixelColor(32, 16).alpha() == 0
    assert drawn("plus").pixelColor(32, 16) == QColor("#ff0000")


def test_every_sample_suggests_a_name_that_windows_takes(user, tmp_path):
    titles = [
        sample.title
        for key in LABS
        for sample in user.window.lab_tabs.get(key).document.spec.samples.values()
    ]
    for title in [*titles, 'a: b/c? "d"']:
        path = suggest(SimpleNamespace(name=title, path=None), ".descent", tmp_path)
        assert path.parent == tmp_path and set(path.name).isdisjoint('<>:"/\\|?*')


def test_the_first_file_dialog_begins_in_documents(user, tmp_path, monkeypatch):
    (documents := tmp_path / "Documents").mkdir()
    monkeypatch.setattr(QStandardPaths, "writableLocation", lambda kind: str(documents))
    assert begins(user, "File", "Open…") == begins(user, "File", "Save As") == documents
    documents.rmdir()
    assert begins(user, "File", "Open…") == Path.home()
    assert [name for name, source in sources("gui").items() if "cwd()" in source] == []


def test_where_the_system_asks_about_replacing_only_an_added_suffix_is_asked_about(
    user, tmp_path, monkeypatch
):
    monkeypatch.setattr(dialogs, "SYSTEM_ASKS", True)
    (path := tmp_path / "a.descent").write_text("old")
    user.add()
    user.save_as(path)
    assert (len(saved_points(path)), user.messages) == (5, [])
    user.save_as(tmp_path / "a", "Replace")
    assert user.messages == ["“a.descent” already exists. Replace it?"]


def test_leaving_full_screen_through_the_system_ends_presentation_mode(user):
    window = user.window
    user.keys("F5")
    window.setWindowState(Qt.WindowState.WindowMinimized | Qt.WindowState.WindowFullScreen)
    window.setWindowState(Qt.WindowState.WindowFullScreen)
    QApplication.processEvents()
    assert window.presentation.on
    window.showNormal()
    user.wait(lambda: not window.presentation.on)
    assert window.menuBar().isVisible() and user.lab.side.isVisible()


@pytest.mark.parametrize(
    ("answers", "refused", "is_open"),
    [(["Cancel"], True, True), (["Discard"], False, False), ([], False, True)],
)
def test_logging_off_waits_for_the_question_about_saving(user, answers, refused, is_open):
    refusals = []
    session = SimpleNamespace(allowsInteraction=lambda: answers, cancel=lambda: refusals.append(1))
    user.add()
    user.will(*answers)
    log_off(user.window, session)
    assert (bool(refusals), user.window.isVisible()) == (refused, is_open)


HANDING = """
import sys
from PySide6.QtGui import QFileOpenEvent
from gui import app

window = app.launch()
qApp.sendEvent(qApp, QFileOpenEvent(sys.argv[1]))
qApp.processEvents()
print(window.lab.document.lab, window.lab.document.path.name)
window.close()
"""


def test_a_file_that_the_desktop_hands_over_opens(tmp_path):
    command = [
        sys.executable,
        "-c",
        IN_WORKING_FOLDER + HANDING,
        ROOT / "resources/samples/rings.descent",
    ]
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, timeout=120)
    assert done.stdout.split() == [b"tumours", b"rings.descent"], done.stderr


def test_a_failed_start_with_no_console_gets_a_box_and_no_advice_for_linux(monkeypatch):
    boxes = []
    user32 = SimpleNamespace(MessageBoxW=lambda owner, text, *more: boxes.append(text))
    monkeypatch.setattr(preflight, "ctypes", SimpleNamespace(windll=SimpleNamespace(user32=user32)))
    monkeypatch.setattr(preflight, "sys", SimpleNamespace(platform="win32", stderr=None))
    with monkeypatch.context() as broken:
        broken.setitem(sys.modules, "PySide6.QtWidgets", None)
        preflight.announce(preflight.obstacle())
    (text,) = boxes
    assert "Qt could not be loaded" in text and "Windows 10" in text and "apt-get" not in text
