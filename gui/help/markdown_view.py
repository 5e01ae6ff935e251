"""One page of Markdown, set in the application's type and colours."""

import re
from collections.abc import Iterator
from itertools import product
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontDatabase,
    QImage,
    QResizeEvent,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextImageFormat,
    QTextLength,
    QTextTable,
)
from PySide6.QtWidgets import QTextBrowser

from gui import theme
from gui.widgets.guard import guarded
from gui.widgets.labels import explain
from gui.widgets.layout import styled
from gui.widgets.live import Live

MISSING = "# No such page\n\nIt is not part of this copy of the manual."
HEADING_PIXELS = {1: 24, 2: 18}
MARGIN = 14


class MarkdownView(Live, QTextBrowser):
    def __init__(self) -> None:
        super().__init__(openLinks=False)
        explain(styled(self, "page"), "Page of the manual")
        # A bar that came and went would change the width while the page was being set.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self._url, self._text = QUrl(), ""
        self._theme = theme.now
        self.follow(theme.events.restyled)

    def refresh(self) -> None:
        if self._theme != theme.now:
            self._set_again()

    def display(self, url: QUrl, text: str | None = None) -> None:
        """Show the file at `url`, or else `text` as if it were there."""
        path = Path(url.toLocalFile())
        if text is None:
            there = path.is_file() and path.suffix in (".md", ".txt")
            text = path.read_text(encoding="utf-8") if there else MISSING
        self._url, self._text = url, text
        self._set()
        self.verticalScrollBar().setValue(0)
        for block in self._blocks():
            if block.blockFormat().headingLevel() and slug(block.text()) == url.fragment():
                top = self.document().documentLayout().blockBoundingRect(block).top()
                self.verticalScrollBar().setValue(int(top) - MARGIN)
                break

    @guarded
    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width() and "![" in self._text:
            self._set_again()

    def _set_again(self) -> None:
        scrolled = self.verticalScrollBar().value()
        self._set()
        self.verticalScrollBar().setValue(scrolled)

    def _set(self) -> None:
        self._theme = theme.now
        document, features = self.document(), QTextDocument.MarkdownFeature
        document.setLayoutEnabled(False)
        document.setDefaultFont(theme.font(14))
        document.setDocumentMargin(MARGIN)
        document.setMarkdown(self._text, features.MarkdownDialectGitHub | features.MarkdownNoHTML)
        edit = QTextCursor(document)
        edit.beginEditBlock()
        for frame in document.rootFrame().childFrames():
            if isinstance(frame, QTextTable):
                _rule(frame)
        for block in self._blocks():
            _space(block)
            for run in block.textFormats():
                cursor = QTextCursor(block)
                cursor.setPosition(block.position() + run.start)
                cursor.setPosition(cursor.position() + run.length, QTextCursor.MoveMode.KeepAnchor)
                cursor.setCharFormat(self._dressed(run.format, block.blockFormat()))
        edit.endEditBlock()
        document.setLayoutEnabled(True)
        document.size()  # This lays all of it out, so that any part can be scrolled to.

    def _dressed(self, style: QTextCharFormat, block: QTextBlockFormat) -> QTextCharFormat:
        if style.isImageFormat():
            return self._fitted(style.toImageFormat())
        if level := block.headingLevel():
            style.clearProperty(QTextFormat.Property.FontSizeAdjustment)
            style.setFont(theme.font(HEADING_PIXELS.get(level, 15), bold=True))
        elif style.fontFixedPitch() or _is_code(block):
            font = QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont)
            style.clearProperty(QTextFormat.Property.FontPointSize)
            style.setFontFamilies([font.family()])
            style.setFontStyleHint(QFont.StyleHint.Monospace)
            style.setProperty(QTextFormat.Property.FontPixelSize, theme.px(13))
        if style.isAnchor():
            style.setForeground(QColor(theme.now.accent))
            style.setFontUnderline(True)
        return style

    def _fitted(self, style: QTextImageFormat) -> QTextImageFormat:
        """The picture is shrunk here, since the document would do it coarsely."""
        url = self._url.resolved(QUrl(style.name()))
        style.setName(url.toString())
        if not (image := QImage(url.toLocalFile())).isNull():
            width = min(image.width(), max(self.viewport().width() - 2 * MARGIN - 2, 1))
            smoothly = Qt.TransformationMode.SmoothTransformation
            image = image.scaledToWidth(round(width * self.devicePixelRatioF()), smoothly)
            self.document().addResource(QTextDocument.ResourceType.ImageResource, url, image)
            style.setWidth(width)
        return style

    def _blocks(self) -> Iterator[QTextBlock]:
        block = self.document().firstBlock()
        while block.isValid():
            yield block
            block = block.next()


def slug(heading: str) -> str:
    """A heading as a link names it."""
    return re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-")


def _is_code(style: QTextBlockFormat) -> bool:
    return style.hasProperty(QTextFormat.Property.BlockCodeLanguage)


def _space(block: QTextBlock) -> None:
    style, cursor = block.blockFormat(), QTextCursor(block)
    above, below = 8, 8
    if style.headingLevel():
        above = 22 if block.position() else 0
    elif _is_code(style):
        above = below = 0
        style.setBackground(QColor(theme.now.window))
        style.setNonBreakableLines(False)
    elif cursor.currentTable():
        above = below = 0
    elif block.textList():
        above = below = 3
    style.setTopMargin(theme.px(above))
    style.setBottomMargin(theme.px(below))
    cursor.setBlockFormat(style)


def _rule(table: QTextTable) -> None:
    style = table.format()
    style.setBorderCollapse(True)
    style.setBorder(0)
    style.setCellPadding(theme.px(5))
    style.setCellSpacing(0)
    style.setTopMargin(6)
    style.setWidth(QTextLength(QTextLength.Type.PercentageLength, 100))
    table.setFormat(style)
    for row, column in product(range(table.rows()), range(table.columns())):
        cell = table.cellAt(row, column)
        rule = cell.format().toTableCellFormat()
        rule.setBottomBorder(1)
        rule.setBottomBorderStyle(style.BorderStyle.BorderStyle_Solid)
        rule.setBottomBorderBrush(QColor(theme.now.border if row else theme.now.edge))
        cell.setFormat(rule)
