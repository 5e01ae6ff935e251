"""A monkey that keeps its own account of what it has made, and checks that none of it is lost."""

from contextlib import suppress
from functools import partial
from typing import NamedTuple

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLineEdit, QTableView

from gui.state.document import UNTITLED
from model.errors import Refusal
from model.files.document import load
from tests.gui.monkey import Monkey
from tests.gui.user import LEFT

QUESTION = "Save "


class Work(NamedTuple):
    table: object
    settings: dict
    kept: tuple

    @classmethod
    def of(cls, lab):
        content = lab.document.content()
        return cls(content.table, content.settings, lab.comparison.runs)


class Keeper(Monkey):
    def begin(self, seed, folder):
        super().begin(seed, folder)
        self.__dict__.pop("_improvise", None)
        self._seen, self._given, self._replaced = [], [], set()
        for lab in self.window.lab_tabs.in_use:
            self._watch_over(lab, given=not lab.document.modified)
        self.window.lab_tabs.opened.connect(self._watch_over)

    def act(self):
        """Work may give way to other work only after a question, or where Undo can reach it."""
        before = {lab: lab.document.table for lab in self._at_risk()}
        self.messages.clear()
        self._replaced.clear()
        known = len(self._given)
        super().act()
        labs = self.window.lab_tabs.in_use
        asked = any(message.startswith(QUESTION) for message in self.messages)
        for lab, table in before.items():
            if lab not in labs or (lab in self._replaced and not lab.document.undo.count()):
                moved = any(other.document.table == table for other in labs)
                # Save first enters a name or a new point that was typed without Enter.
                renamed = (table.holding(saved.values) for saved in self._given[known:])
                grown = any(table in (saved, saved[:-1]) for saved in renamed)
                assert asked or moved or grown or table in self._given
        assert all(lab.document.modified for lab in self._at_risk())

    def be_killed(self, recovery):
        """Close the window, and leave the recovery folder as a kill would. Give what is unsaved."""
        self._calm()
        self.wait(lambda: not any(t.isActive() for t in self.window.recovery.findChildren(QTimer)))
        unsaved = [Work.of(lab) for lab in self._at_risk()]
        files = {path: path.read_bytes() for path in recovery.glob("*.npz")}
        self._improvise = self._let_go
        assert self.window.close()
        for path, data in files.items():
            path.write_bytes(data)
            path.with_suffix(".lock").write_text(self.chance.choice(["", "1\npython\nfar-away\n"]))
        return unsaved

    def find_recovered(self, unsaved):
        self._improvise, found = self._let_go, []
        notice = self.window.notice
        while True:
            found += map(Work.of, self.window.lab_tabs.in_use)
            if not notice.isVisible():
                break
            self.press("Restore" if notice.offer.text() == "Restore" else "Dismiss", notice)
        assert [work for work in unsaved if work not in found] == []

    def quit_saving(self):
        """Type a last value without Enter, quit, and save whatever is asked about."""
        self._calm()
        at_risk, saved = self._at_risk(), {}
        typed_in, typed = self.lab, self._type_over_a_cell()

        def agree(dialog):
            if isinstance(dialog, QFileDialog):
                self._give(dialog, self.folder / f"last {self.chance.getrandbits(40)}")
            elif dialog.text().startswith(QUESTION):
                self.wait(lambda: self.lab.player.settled)
                # A guided step may not allow a pause, and its run then plays on when it is opened.
                on_screen = () if self.lab.player.playing else self._on_screen()
                saved[self.lab] = self.lab.document, Work.of(self.lab), on_screen
                self._give(dialog, "Save")
            else:
                self._give(dialog, "Save under another name")

        self._improvise = agree
        assert self.window.close()
        assert set(at_risk) <= set(saved)
        if typed is not None:
            assert any(typed in column for column in load(saved[typed_in][0].path).table.values)
        return [(document.path, *rest) for document, *rest in saved.values()]

    def find_saved(self, saved):
        self._improvise = self._let_go
        for path, work, on_screen in saved:
            self.open(path)
            assert Work.of(self.lab) == work
            if on_screen:
                now = self._on_screen()
                assert now == pytest.approx(on_screen, rel=1e-6), (path, now, on_screen)

    def _on_screen(self):
        if moment := self.moment:
            return moment.iteration, moment.cost, moment.rewound, *moment.position
        return ()

    def _calm(self):
        """Pause every run, so that what is on screen stays there."""
        self._answers.clear()
        for lab in self.window.lab_tabs.in_use:
            for _ in lab.findChildren(QLineEdit):
                with suppress(Refusal):
                    lab.settle()
                    break
            lab.player.play(False)
            self.wait(lambda lab=lab: lab.player.settled)

    def _type_over_a_cell(self):
        if not (self.lab.canvas and self.lab.tabs.isVisible() and len(self.lab.document.table)):
            return None
        self.activate()
        self.tab("Points")
        table = self._any_called("Points")
        if not isinstance(table, QTableView):
            return None
        table.scrollToTop()
        at = table.visualRect(table.model().index(0, 0)).center()
        QTest.mouseClick(table.viewport(), LEFT, pos=at)
        QTest.mouseDClick(table.viewport(), LEFT, pos=at)
        if not (editor := self._any(QLineEdit, table)):
            return None
        editor.selectAll()
        QTest.keyClicks(editor, str(value := self.chance.randrange(1000, 9999)))
        return value

    def _at_risk(self):
        """The labs with rows that are in no sample, import or saved file."""
        labs = [lab for lab in self.window.lab_tabs.in_use if len(lab.document.table)]
        return [lab for lab in labs if lab.document.table not in self._given]

    def _watch_over(self, lab, given=True):
        self._seen.append(lab.document.table)
        self._given += [lab.document.table] * given
        lab.document.replaced.connect(partial(self._note_arrival, lab))
        lab.document.changed.connect(partial(self._note_table, lab.document))
        lab.document.filed.connect(partial(self._note_saving, lab.document))

    def _note_table(self, document):
        self._seen.append(document.table)

    def _note_saving(self, document):
        if document.path and load(document.path).table == document.table:
            self._given.append(document.table)

    def _note_arrival(self, lab, _):
        """Rows that come whole, under a name, and that were never here before, are a file's."""
        self._replaced.add(lab)
        document = lab.document
        if document.name != UNTITLED and not any(document.table is old for old in self._seen):
            self._given.append(document.table)
