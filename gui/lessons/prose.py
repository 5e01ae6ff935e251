"""A lesson's words, with their lists, formulas and links to the glossary.

The only HTML is what is written here. Every character of the teacher's is escaped.
"""

from html import escape
from itertools import groupby
from urllib.parse import quote, unquote

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLabel, QSizePolicy

from gui import theme
from gui.widgets.layout import styled
from gui.widgets.notation import written
from model.lessons import formula, markup
from model.lessons.formula import Fraction, Part, Script
from model.lessons.markup import Line, Span

Flag = Qt.TextInteractionFlag


class Prose(QLabel):
    term_clicked = Signal(str)
    """It carries the term, which is "cost" for both [[cost]] and [[cost|costs]]."""

    def __init__(self, role: str = "") -> None:
        super().__init__(textFormat=Qt.TextFormat.PlainText, wordWrap=True)
        self._written = ""
        styled(self, role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setWordWrap(True)
        self.linkActivated.connect(lambda link: self.term_clicked.emit(unquote(link)))
        theme.events.changed.connect(self._show)

    def setText(self, text: str) -> None:
        self._written = text
        self._show()

    def text(self) -> str:
        """The words as they are read, without their marks."""
        return markup.plain(written(self._written))

    def _show(self) -> None:
        text = written(self._written)
        paragraphs = markup.paragraphs(text)
        marked = text != self.text() or any(line.bullet for each in paragraphs for line in each)
        links = Flag.LinksAccessibleByMouse | Flag.LinksAccessibleByKeyboard
        super().setText("")
        self.setTextFormat(Qt.TextFormat.RichText if marked else Qt.TextFormat.PlainText)
        self.setTextInteractionFlags(links if markup.terms(text) else Flag.NoTextInteraction)
        # A click on a link leaves the keyboard where it was, so that Space still plays.
        policy = Qt.FocusPolicy
        self.setFocusPolicy(policy.TabFocus if markup.terms(text) else policy.NoFocus)
        self.setAccessibleName(self.text() if marked else "")
        how = "Tab goes to each term, and Enter shows its meaning."
        self.setAccessibleDescription(how if markup.terms(text) else "")
        super().setText(_html(paragraphs) if marked else text)


def _html(paragraphs: list[list[Line]]) -> str:
    blocks: list[str] = []
    for paragraph in paragraphs:
        for place, (listed, lines) in enumerate(groupby(paragraph, lambda line: bool(line.bullet))):
            gap = theme.px(3 if place else 12) if blocks else 0
            style = f'style="margin-top: {gap}px; margin-bottom: 0"'
            blocks.append((_list if listed else _paragraph)(list(lines), style))
    return "".join(blocks)


def _list(lines: list[Line], style: str) -> str:
    rows = (
        f'<tr><td align="right">&nbsp;{line.bullet}&nbsp;</td><td>{_words(line.spans)}</td></tr>'
        for line in lines
    )
    return f'<table cellspacing="{theme.px(2)}" {style}>{"".join(rows)}</table>'


def _paragraph(lines: list[Line], style: str) -> str:
    spans = lines[0].spans
    if len(lines) == len(spans) == 1 and spans[0].is_formula:
        return _displayed(formula.parse(spans[0].text), style)
    return f"<p {style}>{'<br>'.join(_words(line.spans) for line in lines)}</p>"


def _words(spans: list[Span]) -> str:
    return "".join(map(_span, spans))


def _span(span: Span) -> str:
    if span.term:
        style = f"color: {theme.now.accent}"
        return f'<a href="{quote(span.term, safe="")}" style="{style}">{escape(span.text)}</a>'
    return _inline(formula.parse(span.text)) if span.is_formula else escape(span.text)


def _displayed(parts: list[Part], style: str) -> str:
    """A formula that is a paragraph of its own is centred, and its fractions are stacked."""
    cells: list[str] = []
    under = ""
    for stacked, run in groupby(parts, lambda part: isinstance(part, Fraction)):
        if not stacked:
            cells.append(f'<td rowspan="2" valign="middle">{_inline(list(run))}</td>')
            continue
        for above, below in (part for part in run if isinstance(part, Fraction)):
            cell = '<td align="center" style="white-space: nowrap; '
            cells.append(f'{cell}border-bottom: 1px solid {theme.now.text}">{_inline(above)}</td>')
            under += f'{cell}">{_inline(below)}</td>'
    if not under:
        return f'<p align="center" {style}>{_inline(parts)}</p>'
    rows = f"<tr>{''.join(cells)}</tr><tr>{under}</tr>"
    return f'<table align="center" cellspacing="2" {style}>{rows}</table>'


def _inline(parts: list[Part]) -> str:
    pieces = []
    for part in parts:
        if isinstance(part, Script):
            tag = "sup" if part.raised else "sub"
            pieces.append(f"<{tag}>{_inline(part.parts)}</{tag}>")
        elif isinstance(part, Fraction):
            pieces.append("/".join(_inline(formula.bracketed(half)) for half in part))
        else:
            pieces.append(escape(part))
    return "".join(pieces)
