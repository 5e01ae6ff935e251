"""The size, shape, style and caption of exported pictures."""

import re
from itertools import combinations

import numpy as np
import pytest
from PIL import Image

from gui import theme
from gui.files.sheet import Sheet
from gui.plots.finding import plots_in
from tests.gui.test_exports import POPPLER, export, output


@pytest.fixture
def houses(user):
    user.pause()
    user.add()
    user.step(3)
    return user


def choose(user, **choices):
    for menu, choice in choices.items():
        user.menu("File", "Export", f"Picture {menu.title()}", choice)


@pytest.mark.parametrize("plot", ["Canvas", "All plots"])
@pytest.mark.parametrize(
    ("size", "shape", "pixels"),
    [
        ("Slide", "Wide", (1920, 1080)),
        ("Slide", "Standard", (1440, 1080)),
        ("Column", "Square", (1004, 1004)),
    ],
)
def test_a_picture_has_the_chosen_size_and_the_window_stays(
    houses, tmp_path, plot, size, shape, pixels
):
    def window():
        return [(each.geometry(), each.view) for each in plots_in(houses.lab)]

    before = window()
    choose(houses, size=size, shape=shape)
    assert Image.open(export(houses, tmp_path / "p.png", "Picture", plot)).size == pixels
    assert window() == before


def test_a_narrow_picture_gives_the_equation_its_whole_width(houses, tmp_path, monkeypatch):
    painted = []
    monkeypatch.setattr(
        "gui.files.sheet._paint_label", lambda _, label, *rest: painted.append(label.text())
    )
    choose(houses, size="Column", shape="Square")
    export(houses, tmp_path / "p.png", "Picture", "Canvas")
    (equation,) = painted
    assert equation.startswith("h(x) =")
    assert "\n" not in equation


def test_the_print_style_is_grey_on_white_even_in_the_dark_theme(houses, tmp_path):
    houses.menu("View", "Theme", "Dark")
    choose(houses, style="Print", size="Page")
    image = Image.open(export(houses, tmp_path / "p.png", "Picture", "All plots"))
    pixels = np.asarray(image.convert("RGB"), int)
    assert np.ptp(pixels, axis=2).max() < 8
    assert (pixels[0, 0].min(), pixels.min()) == (255, 0)
    assert image.info["dpi"][0] == pytest.approx(300, abs=1)
    assert theme.now.card == theme.DARK.card


@POPPLER
def test_a_pdf_has_its_width_on_paper_a_caption_and_the_chosen_notation(houses, tmp_path):
    choose(houses, size="Page", shape="Standard")
    houses.menu("View", "Notation", "w, b")
    path = export(houses, tmp_path / "p.pdf", "Picture", "All plots")
    points = re.search(r"Page size: +([\d.]+) x ([\d.]+)", output("pdfinfo", path)).groups()
    assert [float(each) / 72 * 2.54 for each in points] == pytest.approx([16, 12], abs=0.05)
    text = "".join(output("pdftotext", "-raw", path, "-").split())
    assert "α=0.1·Iteration3" in text and "f(x)=" in text and "θ" not in text


def test_an_export_changes_nothing_on_screen(houses, tmp_path):
    def window():
        houses.settle()
        return [each.grab().toImage() for each in plots_in(houses.lab)]

    before = window()
    choose(houses, size="Column", shape="Wide", style="Print")
    for plot in ("Canvas", "Cost map"):
        export(houses, tmp_path / f"{plot}.png", "Picture", plot)
    assert window() == before


@pytest.mark.parametrize("plot", ["Canvas", "Cost plot", "Cost map"])
def test_a_small_figure_has_whole_titles_and_a_legend(houses, tmp_path, monkeypatch, plot):
    seen, paint = [], Sheet.paint_words

    def watched(sheet, painter):
        cut = [part.up.cut for part in sheet.parts if hasattr(part, "up")]
        seen.append((sheet.parts, cut))
        paint(sheet, painter)

    monkeypatch.setattr(Sheet, "paint_words", watched)
    houses.tab("Explore")
    houses.press("Race the methods")
    houses.settle()
    choose(houses, size="Column", shape="Wide")
    export(houses, tmp_path / "p.png", "Picture", plot)
    parts, cut = seen[-1]
    assert cut == [False] and houses.lab.cost.legend in parts
    assert not any(a.intersects(b) for a, b in combinations(parts.values(), 2))
