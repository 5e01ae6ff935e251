"""Writing the dates that a column keeps as days since its origin."""

import numpy as np
from numpy.typing import ArrayLike

DAY = 86_400
"""In seconds."""
FIRST, LAST = "1000-01-01", "9999-12-31"


def day_number(date: str) -> int:
    """The days from 1970-01-01 to a date that is written in that way."""
    return int(np.datetime64(date, "D").astype(int))


def in_calendar(days: ArrayLike, origin: str) -> bool:
    since = np.add(days, day_number(origin))
    return bool(((day_number(FIRST) <= since) & (since <= day_number(LAST))).all())


def date_texts(days: ArrayLike, origin: str) -> list[str]:
    """2022-03-01, or 2022-03-01 14:30 if there is a time. Beyond the calendar, "12345678 days"."""
    values = np.asarray(days, float)
    if not in_calendar(values, origin):
        return [date_text(v, origin) if in_calendar(v, origin) else f"{v:g} days" for v in values]
    milliseconds = np.round(values * DAY * 1000).astype("m8[ms]")
    texts: list[str] = np.datetime_as_string(np.datetime64(origin) + milliseconds).tolist()
    return [
        text.removesuffix(":00.000").removesuffix(".000").removesuffix("T00:00").replace("T", " ")
        for text in texts
    ]


def date_text(days: float, origin: str) -> str:
    return date_texts([days], origin)[0]
