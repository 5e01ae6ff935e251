"""Choosing what part of the plane to show."""

from model.data.dataset import LARGEST
from model.data.points import Box, Points


def opening(points: Points, home: Box) -> Box:
    """The lab's usual view if the points sit well in it, and otherwise one that fits them."""
    if not len(points):
        return home
    box = points.box
    inside = home.holds(box.left, box.bottom) and home.holds(box.right, box.top)
    cramped = box.width <= home.width / 4 or 0 < box.height <= home.height / 5
    return home if inside and not cramped else around(box)


def around(box: Box) -> Box:
    return Box(*_padded(box.left, box.right), *_padded(box.bottom, box.top))


def with_line(view: Box, theta_0: float, theta_1: float) -> Box:
    """`view` if the line crosses it, and otherwise one that is tall enough to show the line."""
    low, high = sorted(theta_0 + theta_1 * x for x in view[:2])
    if low <= view.top and high >= view.bottom:
        return view
    bottom, top = _padded(min(low, view.bottom), max(high, view.top))
    return view._replace(bottom=bottom) if low < view.bottom else view._replace(top=top)


def zoomed(view: Box, x: float, y: float, factor: float) -> Box:
    """Magnify about (x, y), which stays where it is."""
    across = (x + (edge - x) / factor for edge in view[:2])
    new = Box(*across, *(y + (edge - y) / factor for edge in view[2:]))
    return new if max(map(abs, new)) < 10 * LARGEST else view


def shifted(view: Box, dx: float, dy: float) -> Box:
    return Box(view.left + dx, view.right + dx, view.bottom + dy, view.top + dy)


def _padded(low: float, high: float) -> tuple[float, float]:
    size = max(abs(low), abs(high))
    margin = max((high - low) * 0.08 or size * 0.2 or 1.0, size * 1e-12, 1e-280)
    return low - margin, high + margin
