"""Data for the classification and clustering tests."""

from importlib.resources import files

import numpy as np

from model.data.dataset import Column, Dataset
from model.data.points import Points, table_of
from model.files import document
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.spec import build
from model.running.history import EMPTY
from model.running.timeline import Moment
from tests.plain import TUMOURS


def sample_path(name):
    return files("resources") / "samples" / f"{name}.descent"


def sample(name):
    return document.load(sample_path(name))


def overlapping(m=60, seed=0):
    rng = np.random.default_rng(seed)
    label = np.arange(m) % 2
    return Points.of(rng.normal(3 + 1.2 * label, 1), rng.normal(50 + 9 * label, 12), label)


def matrix(points, features=2):
    return np.column_stack(points.columns[:features])


def spread_table(n, m=150):
    """The class comes first, then a column that plays no part, then the features backwards."""
    rng = np.random.default_rng(n)
    y = np.arange(m) % 2
    x = (rng.normal(size=(m, n)) + np.outer(y, rng.uniform(0.5, 1, n))) * rng.uniform(1, 9, n) + 20
    columns = [Column("Class", classes=("no", "yes")), *(Column(f"c{i}") for i in range(n + 1))]
    table = Dataset.of(columns, [y, rng.normal(size=m), *x.T[::-1]])
    return table, tuple(range(n + 1, 1, -1)), x, y


def last(stepper):
    return Moment(stepper.problem, 0, stepper.record, EMPTY)


def learn(points, start=None, seed=0, **settings):
    start = None if start is None else np.array(start, dtype=float)
    return build(table_of(points, TUMOURS), ClassifySettings(**settings), start, seed)
