"""Other programs at the same work. Each function runs in a process of its own."""

from itertools import count
from pathlib import Path

import numpy as np

from tests.benchmarks.synthetic import houses
from tests.benchmarks.timing import median_ms, peak_mb, timed


def textbook_steps(m, alpha, steps):
    """The loop in every course's notes, keeping θ and J."""
    x, y = houses(m)
    design = np.column_stack([np.ones(m), (x - x.mean()) / x.std()])

    def descend():
        theta, history = np.zeros(2), []
        for _ in range(steps):
            errors = design @ theta - y
            history.append((theta, errors @ errors / (2 * m)))
            theta = theta - alpha / m * (design.T @ errors)

    return median_ms(lambda: timed(descend), seconds=1)


def pandas_fit(path):
    import pandas
    from sklearn.linear_model import LinearRegression

    table = pandas.read_csv(path)
    fitted = LinearRegression().fit(table.iloc[:, :-1], table.iloc[:, -1])
    return [fitted.intercept_, *fitted.coef_]


def pandas_classify(path):
    import pandas
    from sklearn.linear_model import LogisticRegression

    table = pandas.read_csv(path)
    fitted = LogisticRegression(C=np.inf, solver="newton-cholesky")
    fitted.fit(table.iloc[:, :-1], table.iloc[:, -1])
    return [*fitted.intercept_, *fitted.coef_[0]]


def pandas_svm(path):
    """How many points it gets right, which the command also tells."""
    import pandas
    from sklearn.preprocessing import scale
    from sklearn.svm import SVC

    table = pandas.read_csv(path)
    x, y = scale(table.iloc[:, :-1]), table.iloc[:, -1]
    return int((SVC().fit(x, y).predict(x) == y).sum())


def pandas_group(path, k):
    import pandas
    from sklearn.cluster import KMeans
    from sklearn.feature_extraction.text import TfidfVectorizer

    texts = pandas.read_csv(path, header=None)[0]
    x = TfidfVectorizer(stop_words="english", min_df=2).fit_transform(texts)
    return KMeans(k, random_state=0).fit_predict(x).tolist()


def pandas_cluster(path, k):
    import pandas
    from sklearn.cluster import KMeans

    return KMeans(k, random_state=0).fit(table := pandas.read_csv(path)).inertia_ / len(table)


def ica_unmix(path):
    import soundfile
    from sklearn.decomposition import FastICA

    heard, rate = soundfile.read(path)
    for n, voice in enumerate(FastICA(random_state=0).fit_transform(heard).T):
        soundfile.write(Path(path).with_name(f"peer-{n}.wav"), voice / np.abs(voice).max(), rate)


def bare_window():
    import pyqtgraph as pg

    from tests.benchmarks.screen import first_paint

    pg.mkQApp()
    return first_paint(pg.PlotWidget()).width()


def matplotlib_step(m, blit=False):
    """Milliseconds to move a line over a scatter, and lengthen a cost curve."""
    from tests.benchmarks import screen

    application = screen.QtWidgets.QApplication([])
    from matplotlib.backends.backend_qtagg import FigureCanvas

    canvas = FigureCanvas()
    data, cost = canvas.figure.subplots(ncols=2)
    data.scatter(*houses(m))
    cost.axis((0, 64, 0, 1))
    moving = [axes.plot([], [], "C1", animated=blit)[0] for axes in (data, cost)]
    screen.first_paint(canvas)
    screen.idle(0.3)
    still, steps = canvas.copy_from_bbox(canvas.figure.bbox), count(2)

    def step():
        left = 0.9 ** np.arange(next(steps))
        moving[0].set_data([0, 5000], [60_000, 660_000 * (1 - left[-1])])
        moving[1].set_data(np.arange(len(left)), left**2)
        if blit:
            canvas.restore_region(still)
            for line in moving:
                canvas.figure.draw_artist(line)
            canvas.blit()
        else:
            canvas.draw()

    watch = screen.Paints(canvas)
    application.processEvents()
    return median_ms(lambda: screen.until_painted(step, watch))


def orange_window():
    return _orange("orangecontrib.educational.widgets.owgradientdescent:OWGradientDescent").width()


def orange_step(m):
    from tests.benchmarks.screen import Paints, until_painted

    widget = _orange("orangecontrib.educational.widgets.owgradientdescent:OWGradientDescent")
    widget.alpha = 0.02
    _feed(widget, m, features=1)
    watch = Paints(widget.graph.viewport())
    return median_ms(lambda: until_painted(widget.step, watch))


def orange_click(m):
    """Milliseconds, and peak megabytes."""
    widget = _orange("Orange.widgets.data.owpaintdata:OWPaintData")
    from AnyQt.QtCore import QPoint, Qt
    from AnyQt.QtTest import QTest

    from tests.benchmarks.screen import Paints, until_painted

    _feed(widget, m, features=2)
    put_tool = widget.toolButtons[1][0]
    put_tool.click()
    viewport, clicks = widget.plotview.viewport(), count()
    watch = Paints(viewport)

    def click():
        QTest.mouseClick(
            viewport, Qt.MouseButton.LeftButton, pos=QPoint(120 + 9 * next(clicks), 90)
        )

    return median_ms(lambda: until_painted(click, watch), most=30), peak_mb()


def _orange(name):
    from pkgutil import resolve_name

    kind = resolve_name(name)
    import pyqtgraph as pg

    from tests.benchmarks.screen import first_paint

    pg.mkQApp()
    return first_paint(kind())


def _feed(widget, m, features):
    from Orange.data import ContinuousVariable, Domain, Table

    from tests.benchmarks.screen import idle

    names, values = [ContinuousVariable(name) for name in "xy"], np.column_stack(houses(m))
    domain = Domain(names[:features], names[features:])
    widget.set_data(Table.from_numpy(domain, values[:, :features], values[:, features:]))
    idle(0.4)
