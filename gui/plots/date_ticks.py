"""Ticks for an axis of dates, at the starts of years, months, days or hours."""

import math

import numpy as np

from gui.plots.frame import round_step
from model.data.dates import date_texts, day_number

MONTH, YEAR = 30.44, 365.25
MINUTES = 1, 2, 5, 10, 15, 30, 60, 120, 180, 360, 720


def date_ticks(low: float, high: float, most: float, origin: str) -> dict[float, str]:
    """About `most` ticks at most, between two numbers of days since `origin`."""
    least = (high - low) / max(most, 2)
    if least <= 14:
        step = next(s for s in (*(m / 1440 for m in MINUTES), 1, 2, 7, 14) if s >= least)
        days = [n * step for n in range(math.ceil(low / step), math.floor(high / step) + 1)]
        return dict(zip(days, date_texts(days, origin), strict=True))
    months = next((n for n in (1, 2, 3, 6, 12) if n * MONTH >= least), 0)
    months = months or 12 * math.ceil(round_step(least / YEAR))
    first, last = (
        int(np.datetime64(day_number(origin) + math.floor(end), "D").astype("M8[M]").astype(int))
        for end in (low, high)
    )
    starts = [
        np.datetime64(n, "M") for n in range(first - (first + 1970 * 12) % months, last + 1, months)
    ]
    ticks = {float(day_number(str(s)) - day_number(origin)): str(s) for s in starts}
    return {at: text[: 4 if months >= 12 else 7] for at, text in ticks.items() if low <= at <= high}
