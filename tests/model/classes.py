"""Data for the classification and clustering tests."""

from importlib.resources import files

import numpy as np

from model.data.points import Points, table_of
from model.files import document
from model.labs.tumours.problem import classifier
from model.labs.tumours.settings import ClassifySettings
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


def last(stepper):
    return Moment(stepper.problem, 0, stepper.record, EMPTY)


def learn(points, start=None, seed=0, **settings):
    start = None if start is None else np.array(start, dtype=float)
    return classifier(table_of(points, TUMOURS), ClassifySettings(**settings), start, seed)
