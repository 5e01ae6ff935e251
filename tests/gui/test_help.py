"""The Help window."""

import re
import subprocess
import sys
import tomllib
from importlib.metadata import version
from importlib.resources import files
from itertools import pairwise

from PySide6.QtCore import QUrl
from PySide6.QtGui import QColor, QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from model.files.manual import DOCS
from tests.gui.user import LEFT

PAGES = sorted(path.name for path in DOCS.glob("*.md"))


def click_link(view, words):
    cursor = view.document().find(words)
    cursor.setPosition(cursor.selectionStart() + 1)
    view.setTextCursor(cursor)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.cursorRect().center())


def links(view):
    block = view.document().firstBlock()
    while block.isValid():
        for run in block.textFormats():
            yield run.format.anchorHref() or run.format.toImageFormat().name()
        block = block.next()


def top_line(view):
    return view.cursorForPosition(view.viewport().rect().adjusted(20, 22, 0, 0).topLeft()).block()


def test_links_lead_between_pages_and_back(user):
    user.keys("F1")
    manual = user.window.manual
    assert QApplication.activeModalWidget() is None
    click_link(manual.view, "Tumours")
    assert manual.windowTitle() == "Tumours - Help"
    click_link(manual.view, "methods")
    assert top_line(manual.view).text() == "Methods"
    user.press("Back", manual)
    assert manual.windowTitle() == "Tumours - Help"
    user.type("Find", "KERNEL", manual)
    assert manual.view.textCursor().selectedText() == "kernel"


def test_the_contents_name_every_page():
    named = re.findall(r"\((\S+\.md)\)", (DOCS / "index.md").read_text(encoding="utf-8"))
    assert sorted([*named, "index.md"]) == PAGES


def test_every_link_and_picture_is_in_what_gets_installed(user):
    manual, broken = user.window.manual, []
    for name in [*PAGES, "about"]:
        manual.show_page(name)
        assert manual.view.document().firstBlock().blockFormat().headingLevel() == 1
        assert manual.view.document().firstBlock().text()
        for link in set(filter(None, links(manual.view))):
            url = QUrl.fromLocalFile(str(DOCS / name)).resolved(QUrl(link))
            if url.isLocalFile():
                path = DOCS / url.toLocalFile()
                shipped = path.is_relative_to(DOCS) or path.is_relative_to(files("resources"))
                if not (shipped and path.is_file()):
                    broken.append((name, link))
                elif url.fragment():
                    headings = re.findall(
                        "^#+ (.*)", path.read_text(encoding="utf-8"), re.MULTILINE
                    )
                    slugs = ["-".join(re.sub(r"[^\w -]", "", h).lower().split()) for h in headings]
                    broken += [(name, link)] * (url.fragment() not in slugs)
    assert broken == []


def test_a_wide_picture_is_shown_whole(user, tmp_path):
    picture = QImage(3000, 300, QImage.Format.Format_RGB32)
    picture.fill(QColor("magenta"))
    picture.save(str(tmp_path / "wide.png"))
    (tmp_path / "page.md").write_text("# Page\n\n![Wide](wide.png)\n")
    user.window.manual.show_page(QUrl.fromLocalFile(str(tmp_path / "page.md")).toString())
    view = user.window.manual.view
    QApplication.processEvents()
    shown = view.viewport().grab().toImage()
    assert any(shown.pixelColor(shown.width() - 30, y) == QColor("magenta") for y in range(200))
    assert view.horizontalScrollBar().maximum() == 0


def test_the_list_of_keys_has_every_command_that_has_a_key(user):
    user.menu("Help", "Keys")
    cells = user.window.manual.view.toPlainText().splitlines()
    listed = dict(pairwise(cells))
    assert "Ctrl+Right" in listed["Step"]
    assert len(user.window.actions()) > 30
    for action in user.window.actions():
        name = action.text().replace("&", "").removesuffix("…")
        keys = listed.get(name) or listed[f"Tool: {name}"]
        assert any(key.toString() in keys for key in action.shortcuts()), name


def test_about_gives_the_version_and_credits_every_library(user):
    user.menu("Help", "About")
    text = user.window.manual.view.toPlainText().lower()
    assert f"descent lab {version('descent-lab')}" in text
    project = tomllib.loads((DOCS.parent / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    libraries = [re.match(r"[\w-]+", line)[0].lower() for line in project["dependencies"]]
    names = [name.removesuffix("-essentials") for name in libraries]
    wanted = [*names, "inter", "open font", "phosphor", "piper", "wolberg", "de cock", "härdle"]
    assert [name for name in wanted if name not in text] == []


def test_the_first_window_loads_no_lesson_and_no_help(tmp_path):
    script = (
        "import sys; from pathlib import Path; from PySide6.QtCore import QSettings\n"
        "from PySide6.QtWidgets import QApplication; from gui.window.main import MainWindow\n"
        "application = QApplication([]); folder = Path(sys.argv[1])\n"
        "window = MainWindow(QSettings(str(folder / 'a'), QSettings.Format.IniFormat), folder)\n"
        "window.show(); window.begin(); window.close(); print(*sys.modules)"
    )
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, check=True)
    assert b"gui.window.main" in done.stdout
    assert not re.search(rb"gui\.lessons\.|gui\.help|model\.lessons", done.stdout)
