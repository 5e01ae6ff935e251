import ast
import shutil
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image, ImageColor
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication

from gui import theme
from gui.files import exports
from gui.files.animation import film
from gui.plots.plot import Plot
from model.data.dataset import Column, Dataset
from model.display import use_decimal_mark
from model.files.exports.replay import whole_run
from model.labs import LABS
from model.progress import unwatched
from tests.gui.disk import HOSTILE, POSIX, Canceller, leftovers, room_for, rows, table
from tests.gui.user import sample_titles

POPPLER = pytest.mark.skipif(not shutil.which("pdftoppm"), reason="It needs poppler-utils.")


@pytest.fixture
def houses(user):
    """Five houses, paused at a start that is far from their line."""
    user.pause()
    user.add()
    user.lab.player.start_from(np.array([700_000.0, -100.0]))
    user.wait(lambda: user.moment.position[0] == 700_000)
    return user


def export(user, path, *entries):
    user.will(path)
    user.menu("File", "Export", *entries)
    return path


def places(image, colour):
    """The columns and the rows of the pixels that have a colour."""
    pixels = np.asarray(image.convert("RGB"), int)
    return np.nonzero(np.abs(pixels - ImageColor.getrgb(colour)).max(axis=2) < 12)[::-1]


def output(*command):
    return subprocess.run(command, capture_output=True, encoding="utf-8", check=True).stdout


def rename_x(user, name):
    user.tab("Points")
    user.type("x name", name)


@pytest.mark.parametrize("name", HOSTILE)
def test_points_go_out_and_come_back_unchanged(launch, houses, tmp_path, name):
    rename_x(houses, name)
    header, *cells = rows(path := export(houses, tmp_path / "points.csv", "Points"))
    assert name in header[0]
    assert not header[0].startswith("=")
    assert [tuple(map(float, row)) for row in cells] == houses.points
    houses.menu("Edit", "Copy Points")
    pasted = launch()
    pasted.keys("Ctrl+V")
    for other in (launch(path), pasted):
        assert (other.points, other.lab.document.axes) == (houses.points, houses.lab.document.axes)


@pytest.mark.parametrize(
    "text", ["Size,Ill\n1,no\n4,yes\n7,yes\n", "Size,Age,Ill\n1,30,no\n4,50,yes\n7,60,yes\n"]
)
def test_classes_go_out_and_come_back_with_no_made_up_y(user, tmp_path, text):
    user.tab("Tumours")
    user.open(table(tmp_path / "cases.csv", text))
    document = user.lab.document
    before = document.points, document.axes.classes, document.settings.features
    path = export(user, tmp_path / "points.csv", "Points")
    assert len(rows(path)[0]) == len(rows(tmp_path / "cases.csv")[0])
    user.menu("File", "New")
    user.open(path)
    assert (document.points, document.axes.classes, document.settings.features) == before


def test_a_selection_is_copied_alone_with_the_users_decimal_mark(user):
    QApplication.clipboard().setText("a.m.,b\n1.5,2\n3.25,4\n")
    user.keys("Ctrl+V")
    user.lab.document.select(np.array([1]))
    use_decimal_mark("comma")
    user.keys("Ctrl+C")
    assert QApplication.clipboard().text() == "a.m.\tb\n3,25\t4\n"


def test_the_users_decimal_mark_leaves_copied_words_as_they_are(user):
    columns = [Column("Town", classes=("Bath", "St. Ives")), Column("Price")]
    towns = Dataset.of(columns, [[1, 0], [1.5, 3.125]])
    user.lab.document.open(replace(user.lab.document.spec.blank, table=towns), None)
    use_decimal_mark("comma")
    user.keys("Ctrl+C")
    assert QApplication.clipboard().text() == "Town\tPrice\nSt. Ives\t1,5\nBath\t3,1250\n"


def test_the_history_holds_each_step_with_its_cost(houses, tmp_path):
    houses.step(3)
    houses.lab.document.adjust(alpha=0.5)
    moment = houses.step(2)
    header, *cells = rows(export(houses, tmp_path / "history.csv", "History"))
    iterations, costs, theta_0, theta_1 = np.array(cells, float).T
    x, y = np.transpose(houses.points)
    errors = theta_0[:, None] + theta_1[:, None] * x - y
    assert header == ["Iteration", "Cost", "θ₀", "θ₁"]
    assert iterations.tolist() == [0, 1, 2, 3, 3, 4, 5]
    assert costs == pytest.approx((errors**2).mean(axis=1) / 2)
    assert [theta_0[-1], theta_1[-1]] == moment.position.tolist()


@pytest.mark.parametrize("name", HOSTILE)
def test_the_script_reproduces_the_line_on_screen(houses, tmp_path, name):
    houses.step(3)
    rename_x(houses, name)
    houses.click(500, 100_000)
    moment = houses.step(6)
    printed = output(sys.executable, export(houses, tmp_path / "run.py", "Script"))
    assert ast.literal_eval(printed.split("theta =")[1]) == pytest.approx(moment.position, 1e-9)


def test_a_change_after_the_end_gives_no_script_without_steps(houses, tmp_path):
    houses.finish()
    houses.type("Learning rate α", "0.3")
    houses.will("OK")
    houses.menu("File", "Export", "Script")
    assert "No step has been taken" in houses.messages[-1] and "Replay" in houses.messages[-1]
    houses.press("Replay")
    moment = houses.finish()
    assert moment.first == 0 < moment.iteration
    printed = output(sys.executable, export(houses, tmp_path / "run.py", "Script"))
    assert ast.literal_eval(printed.split("theta =")[1]) == pytest.approx(moment.position, 1e-9)


def test_a_script_for_many_points_says_where_they_went(user, tmp_path):
    user.sample("Ames")
    user.wait(lambda: user.moment)
    export(user, tmp_path / "ames.py", "Script")
    assert "ames-points.csv" in user.window.notice.message.text()
    assert len(rows(tmp_path / "ames-points.csv")) == 2931


def test_an_empty_lab_has_no_run_or_points_to_export(user):
    for entry in ("Points", "History", "Animation", "Script"):
        with pytest.raises(AssertionError, match="greyed out"):
            user.menu("File", "Export", entry)


def test_a_picture_fills_a_slide_and_has_the_points_in_their_places(houses, tmp_path):
    image = Image.open(export(houses, tmp_path / "canvas.png", "Picture", "Canvas"))
    assert image.height == 1080
    across, down = places(image, theme.now.point)
    order = np.argsort(across)
    dots = np.split(order, np.flatnonzero(np.diff(across[order]) > 20) + 1)
    x, y = np.transpose(houses.points)
    assert np.corrcoef(x, [across[dot].mean() for dot in dots])[0, 1] > 0.999
    assert np.corrcoef(y, [down[dot].mean() for dot in dots])[0, 1] < -0.999
    assert places(image, theme.now.model_text)[1].min() < 60, "The equation is at the top."


@POPPLER
@pytest.mark.parametrize("name", HOSTILE)
def test_a_pdf_is_a_drawing_with_the_equation_the_legend_and_the_names(houses, tmp_path, name):
    houses.step(5)
    houses.menu("Run", "Keep")
    rename_x(houses, name)
    houses.wait(lambda: houses.moment.iteration == 0 and houses.lab.cost.legend.height())
    path = export(houses, tmp_path / "all.pdf", "Picture", "All plots")
    text = "".join(output("pdftotext", "-raw", path, "-").split())
    for words in (name, "700,000", "Batch", "Iteration"):
        assert words.replace(" ", "") in text
    assert len(output("pdfimages", "-list", path).splitlines()) == 2, "It holds only its heading."

    png = Image.open(export(houses, tmp_path / "all.png", "Picture", "All plots"))
    output("pdftoppm", "-png", "-singlefile", "-scale-to", str(png.width), path, tmp_path / "pdf")
    drawn = Image.open(tmp_path / "pdf.png").resize(png.size)
    small = [np.asarray(image.convert("L").reduce(40), int) for image in (png, drawn)]
    assert np.abs(small[0] - small[1]).max() < 25


def test_a_right_click_copies_a_plot_but_not_the_canvas(houses):
    def menu_on(plot):
        at, view = plot.rect().center(), plot.viewport()
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, view.mapToGlobal(at))
        QApplication.sendEvent(view, event)
        return QApplication.activePopupWidget()

    assert menu_on(houses.lab.canvas) is None
    houses.menu("Edit", "Copy Picture", "Cost plot")
    expected = QApplication.clipboard().image()
    QApplication.clipboard().clear()
    menu = menu_on(houses.lab.cost.plot)
    menu.hide()
    menu.actions()[0].trigger()
    assert QApplication.clipboard().image() == expected
    assert expected.height() == 1080


def state(user):
    player, plots = user.lab.player, user.lab.findChildren(Plot)
    moment, views = user.moment, [plot.view for plot in plots]
    return moment.iteration, moment.position.tolist(), player.playing, player.furthest, views


def test_the_animation_runs_to_the_end_and_leaves_the_run_as_it_was(houses, tmp_path):
    houses.step(2)
    before = state(houses)
    gif = Image.open(export(houses, tmp_path / "descent.gif", "Animation"))
    assert state(houses) == before
    assert (gif.info["loop"], gif.n_frames) == (0, 60)
    assert gif.convert("RGB").getpixel((0, 0)) == (255, 255, 255)
    slopes = []
    for frame in (0, gif.n_frames - 1):
        gif.seek(frame)
        canvas = gif.crop((0, 60, gif.width // 2, gif.height))
        slopes.append(-np.polyfit(*places(canvas, theme.now.model), 1)[0])
    assert slopes[0] < 0 < slopes[1]
    assert houses.step().iteration == 3


def test_every_frame_has_one_size_though_the_window_changes_shape(houses):
    timeline = whole_run(houses.step(2))

    def stretch(done):
        houses.window.resize(1366, 740 - 100 * (done > 0.5))
        QApplication.processEvents()

    assert len({frame.size().toTuple() for frame in film(houses.lab, timeline, stretch)}) == 1


def test_a_run_that_is_playing_waits_for_its_animation(houses, tmp_path, monkeypatch):
    player, waited = houses.lab.player, []

    def run_task(parent, title, work):
        waited.append(not player.tick(0.1))
        return work(unwatched)

    houses.press("Play")
    houses.settle()
    monkeypatch.setattr(exports, "run_task", run_task)
    export(houses, tmp_path / "descent.gif", "Animation")
    assert waited[-2:] == [True, True], "It needs no frames while it is finished and saved."
    iteration = houses.moment.iteration
    houses.wait(lambda: houses.moment.iteration > iteration + 2)


def test_a_cancelled_animation_leaves_no_file_and_the_run_goes_on(houses, tmp_path):
    houses.press("Play")
    with Canceller(10) as canceller:
        path = export(houses, tmp_path / "descent.gif", "Animation")
    assert canceller.pressed
    assert (path.exists(), leftovers(tmp_path)) == (False, [])
    iteration = houses.moment.iteration
    houses.wait(lambda: houses.moment.iteration > iteration + 2)


@pytest.mark.parametrize("key", list(LABS)[1:])
def test_every_lab_exports_its_plots_history_and_animation(user, tmp_path, key):
    user.tab(LABS[key].title)
    user.sample(next(iter(sample_titles(user.lab))))
    user.pause()
    user.wait(lambda: user.moment)
    moment = user.step(2)
    picture = Image.open(export(user, tmp_path / "all.png", "Picture", "All plots"))
    assert len(places(picture, theme.now.model)[0]) > 50
    last = rows(export(user, tmp_path / "history.csv", "History"))[-1]
    expected = [moment.iteration, moment.cost, *moment.position]
    if key != "checkers":  # It has columns of its own, and a test of them.
        assert list(map(float, last)) == pytest.approx(expected, rel=1e-14)
    assert Image.open(export(user, tmp_path / "run.gif", "Animation")).n_frames > 2
    assert user.moment.iteration == moment.iteration


@POSIX
@pytest.mark.parametrize(
    ("name", "entries"),
    [
        ("a.csv", ["Points"]),
        ("a.csv", ["History"]),
        ("a.png", ["Picture", "Canvas"]),
        ("a.pdf", ["Picture", "Canvas"]),
        ("a.gif", ["Animation"]),
        ("a.py", ["Script"]),
    ],
)
def test_a_full_disk_leaves_an_earlier_export_whole(houses, tmp_path, name, entries):
    (path := tmp_path / name).write_text("earlier")
    houses.will(path, "Replace", "OK")
    with room_for(20):
        houses.menu("File", "Export", *entries)
    assert "could not be saved" in houses.messages[-1]
    assert (path.read_text(), leftovers(tmp_path)) == ("earlier", [])


@POPPLER
def test_a_picture_of_two_features_has_a_key_to_the_classes(user, tmp_path):
    user.tab("Tumours")
    cases = "a,b,kind\n1,3,cyst\n4,5,growth of a gland\n7,6,growth of a gland\n"
    user.open(table(tmp_path / "cases.csv", cases))
    text = output("pdftotext", export(user, tmp_path / "p.pdf", "Picture", "Canvas"), "-")
    assert "cyst" in text and "growth of a gland" in text and "Add" not in text
