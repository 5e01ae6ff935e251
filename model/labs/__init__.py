"""The labs, in the order of their tabs. The window, the command and the lessons read this list.

A lab is the folder here that has its key for a name, and another in `gui/labs`. Each is imported
when it is first used.
"""

from typing import NamedTuple

from model.files.kinds import SOUNDS


class Entry(NamedTuple):
    title: str
    about: str
    command: str
    """The subcommand of `descent` that its `command.py` carries out."""
    summary: str
    """What that subcommand does."""
    suffixes: tuple[str, ...] = ()
    """Files that only this lab can open."""


LABS = {
    "housing": Entry(
        "Housing prices",
        "Regression: fit a line by gradient descent.",
        "fit",
        "fit a line to points by gradient descent",
    ),
    "tumours": Entry(
        "Tumours",
        "Classification: tell two kinds apart.",
        "classify",
        "learn to tell two classes apart",
    ),
    "clusters": Entry(
        "Clusters",
        "Clustering: find groups without being told them.",
        "cluster",
        "find groups of points by k-means",
    ),
    "cocktail": Entry(
        "Cocktail party",
        "Separation: unmix two voices from two microphones.",
        "unmix",
        "separate two voices heard by two microphones",
        SOUNDS,
    ),
}
"""By the name that a document gives its lab."""
