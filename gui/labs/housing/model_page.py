"""The Model page: the features, the terms made of them, and λ."""

from PySide6.QtWidgets import QWidget

from gui.panels.columns import ColumnsPanel
from gui.panels.penalty import PenaltyPanel
from gui.panels.terms import DegreePanel, TermsPanel
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.layout import page
from model.labs.housing.problem import Fit


def model_page(document: Document, player: Player[Fit]) -> QWidget:
    return page(
        DegreePanel(document),
        TermsPanel(document),
        PenaltyPanel(document, player),
        ColumnsPanel(document),
        None,
    )
