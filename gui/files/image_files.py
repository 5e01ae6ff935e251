"""Images as PNG and GIF. Pillow encodes them, because it lets the window run meanwhile."""

from collections.abc import Iterator, Sequence
from io import BytesIO
from pathlib import Path

import numpy as np
from PIL import Image
from PySide6.QtGui import QImage

from model.files.atomic import replacing
from model.progress import Progress, unwatched

FRAME_MILLISECONDS = 100
FIRST_MILLISECONDS, LAST_MILLISECONDS = 800, 2000
EXACT_COLOURS = 96
AS_BEFORE = 255
"""The colour of a pixel that is as it was in the frame before, which shrinks a GIF."""


def png(image: QImage) -> bytes:
    dots = image.dotsPerMeterX() * 0.0254
    _to_pillow(image).save(encoded := BytesIO(), "PNG", dpi=(dots, dots))
    return encoded.getvalue()


def palette(images: Sequence[QImage]) -> list[int]:
    """The commonest colours exactly, so that flat areas stay true, and a spread of the others.

    One of the 256 is left free for `AS_BEFORE`.
    """
    wide, high = images[0].width(), images[0].height()
    strip = Image.new("RGB", (wide, high * len(images)))
    for place, image in enumerate(images):
        strip.paste(_to_pillow(image), (0, place * high))
    spread = strip.quantize(255 - EXACT_COLOURS, Image.Quantize.FASTOCTREE).convert("RGB")
    colours = [*_commonest(strip)[:EXACT_COLOURS], *_commonest(spread)]
    return [0xFF000000 | int(colour) for colour in colours]


def _commonest(image: Image.Image) -> np.ndarray:
    """Its colours as 0xRRGGBB. Unlike Pillow, numpy lets the window run while it counts."""
    colours, counts = np.unique(
        np.frombuffer(image.tobytes("raw", "BGRX"), "<u4"), return_counts=True
    )
    return colours[np.argsort(-counts)]


def save_gif(path: Path, frames: Sequence[QImage], progress: Progress = unwatched) -> None:
    """Write a loop that lingers at both ends. The frames are indexed, with one palette."""

    def converted() -> Iterator[Image.Image]:
        """Pillow can find what has not changed too, but it holds Python's lock for long."""
        before: np.ndarray | int = AS_BEFORE
        for place, frame in enumerate(frames):
            progress(place / len(frames))
            rows = np.frombuffer(frame.constBits(), np.uint8).reshape(frame.height(), -1)
            now = rows[:, : frame.width()]
            image = Image.fromarray(np.where(now == before, AS_BEFORE, now))
            colours = b"".join(rgb.to_bytes(4)[1:] for rgb in frame.colorTable())
            image.putpalette(colours.ljust(3 * 256, b"\0"))
            before = now
            yield image

    durations = [FIRST_MILLISECONDS, *[FRAME_MILLISECONDS] * (len(frames) - 2), LAST_MILLISECONDS]
    images = converted()
    with replacing(path) as file:
        next(images).save(
            file,
            "GIF",
            save_all=True,
            append_images=images,
            duration=durations,
            loop=0,
            transparency=AS_BEFORE,
            disposal=1,
            optimize=False,
        )
        progress(1)


def _to_pillow(image: QImage) -> Image.Image:
    image = image.convertToFormat(QImage.Format.Format_RGB888)
    size, stride = (image.width(), image.height()), image.bytesPerLine()
    return Image.frombytes("RGB", size, bytes(image.constBits()), "raw", "RGB", stride)
