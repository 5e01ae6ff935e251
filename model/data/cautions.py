"""What to say of a question that the data cannot answer well."""

from model.data.bulk import Bulk
from model.data.dataset import Column
from model.display import amount, number

FAR = 3
"""This many times the data's whole range beyond it, a prediction is only a guess."""


def outside(x: float, low: float, high: float, bulk: Bulk, column: Column) -> str:
    """A caution for a value beyond a column that runs from `low` to `high`, or nothing."""
    if low <= x <= high:
        return ""
    digits = bulk.digits(6)
    span = f"{number(low, digits)} to {amount(high, column.unit, digits)}"
    if column.origin:
        span = f"{column.written(low)} to {column.written(high)}"
    if max(low - x, x - high) > FAR * (high - low):
        return f"Far outside the data ({span}), so do not trust it."
    return f"Outside the data ({span}), so less sure."
