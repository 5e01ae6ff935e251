"""What to call the points, judging by their axes."""

import re

from model.data.points import Axes

_SIZE = re.compile(r"size|area|living|sq\.? ?f|ft²|m²", re.IGNORECASE)
_PRICE = re.compile(r"price", re.IGNORECASE)


def point_noun(axes: Axes) -> str:
    return "house" if _SIZE.search(axes.x.label) and _PRICE.search(axes.y.name) else "point"
