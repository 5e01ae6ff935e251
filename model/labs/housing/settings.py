"""The settings of the housing lab."""

from dataclasses import dataclass

from model.data.dataset import LARGEST
from model.data.settings import Roles
from model.descent.supervised import Supervised
from model.errors import Refusal
from model.labs.housing.losses import LOSSES


@dataclass(frozen=True)
class FitSettings(Supervised):
    roles: Roles = Roles((0,), 1)
    loss: str = "squared"
    width: float | None = None
    """In y's units. None chooses one from the data."""

    def __post_init__(self) -> None:
        super().__post_init__()
        if self.loss not in LOSSES:
            raise Refusal(f"There is no loss {self.loss!r}: choose {', '.join(LOSSES)}.")
        if self.width is not None and not 1 / LARGEST <= self.width <= LARGEST:
            raise Refusal("The width must be a number above 0, and at most 10¹⁵⁰.")
