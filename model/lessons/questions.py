"""A number that a step asks for."""

from dataclasses import dataclass
from decimal import Decimal

from model.errors import Refusal


@dataclass(frozen=True)
class NumberQuestion:
    value: float | None = None
    """None in a copy of the lesson that must not give the answer away."""
    tolerance: float = 0.0
    unit: str = ""

    def __post_init__(self) -> None:
        if self.tolerance < 0:
            raise Refusal("“tolerance” cannot be below 0.")

    def judge(self, answer: float) -> bool | None:
        """Numbers are compared as they are written, so that 0.4 is within 0.1 of 0.3."""
        if self.value is None:
            return None
        off = abs(Decimal(repr(answer)) - Decimal(repr(self.value)))
        return off <= Decimal(repr(self.tolerance))
