"""The size, shape and style of exported pictures, which the preferences remember."""

from typing import NamedTuple

from PySide6.QtCore import QSettings, QSize


class Size(NamedTuple):
    title: str
    pixels: QSize
    """The most that a PNG takes."""
    centimetres: float | None = None
    """Its width on paper. Type then comes out at about 9 points."""


SIZES = {
    "slide": Size("Slide (up to 1920 × 1080)", QSize(1920, 1080)),
    "large": Size("Large Slide (up to 3840 × 2160)", QSize(3840, 2160)),
    "page": Size("Page (16 cm wide)", QSize(1890, 9000), 16),
    "column": Size("Column (8.5 cm wide)", QSize(1004, 9000), 8.5),
}
SHAPES = {
    "screen": ("As on Screen", None),
    "wide": ("Wide (16:9)", 16 / 9),
    "standard": ("Standard (4:3)", 4 / 3),
    "square": ("Square", 1.0),
}
STYLES = {"screen": "As on Screen", "light": "Colour on White", "print": "Print (Black and White)"}
TITLES = {
    "size": {key: size.title for key, size in SIZES.items()},
    "shape": {key: title for key, (title, _) in SHAPES.items()},
    "style": STYLES,
}


class FigureFormat(NamedTuple):
    size: str = "slide"
    shape: str = "screen"
    style: str = "screen"

    @classmethod
    def chosen(cls, preferences: QSettings) -> "FigureFormat":
        stored = {field: str(preferences.value(f"figure/{field}")) for field in cls._fields}
        return cls(**{field: key for field, key in stored.items() if key in TITLES[field]})


def choose(preferences: QSettings, field: str, key: str) -> None:
    preferences.setValue(f"figure/{field}", key)
