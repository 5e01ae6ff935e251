from model.labs.halving.spec import SPEC

from gui.labs.lab import Lab
from gui.panels.settings import NumberSetting
from gui.state.document import Document
from gui.widgets.labels import label
from gui.widgets.layout import card, page


class HalvingLab(Lab):
    def __init__(self, ask_to_save):
        document = Document(SPEC)
        super().__init__(document, ask_to_save)
        train = {"Train": lambda: page(NumberSetting(document, "goal", "Goal", "Where to go."))}
        self.arrange(card(label("Halfway there")), None, train)
