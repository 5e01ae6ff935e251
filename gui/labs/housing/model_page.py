"""The Model page: the features, the terms made of them, λ, and the held-out points."""

from PySide6.QtWidgets import QWidget

from gui.panels.columns import ColumnsPanel
from gui.panels.held_out import HeldPanel, SweepsPanel
from gui.panels.penalty import PenaltyPanel
from gui.panels.terms import DegreePanel, TermsPanel
from gui.plots.cards import ChoiceCard
from gui.state.document import Document
from gui.state.player import Player
from gui.widgets.layout import page
from model.labs.housing.problem import Fit


def model_page(document: Document, player: Player[Fit], views: ChoiceCard) -> QWidget:
    return page(
        DegreePanel(document),
        TermsPanel(document),
        PenaltyPanel(document, player),
        HeldPanel(document, player),
        SweepsPanel(views),
        ColumnsPanel(document),
        None,
    )
