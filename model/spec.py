"""What the window, the command and the lessons know of a lab."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Generic, NamedTuple

from model.arrays import Floats
from model.content import Content
from model.data.dataset import Column, Dataset
from model.data.held_out import HELD
from model.data.points import Box
from model.data.settings import Settings
from model.descent.script import Listing
from model.descent.supervised import Supervised
from model.display import alike
from model.errors import Refusal
from model.files import document
from model.files.columns import MOST_COLUMNS
from model.files.exports.replay import Columns, history_columns
from model.running.problem import Explain, P
from model.running.timeline import Moment

Build = Callable[[Dataset, Any, Floats | None, int, Box], P]
"""Makes a lab's problem from a table, settings, a start, a seed and a view, in the worker."""


class Sample(NamedTuple):
    title: str
    make: Callable[[], Content]

    def titled(self) -> tuple[str, Content]:
        return self.title, self.make()


def _cost_text(moment: Moment) -> str:
    return f"J = {alike(moment.cost, moment.problem.floor or 0)[0]}"


@dataclass(frozen=True)
class LabSpec(Generic[P]):
    """Each lab's `spec.py` has one, called `SPEC`."""

    key: str
    table: Dataset
    settings: Settings
    """With `table`, what New gives."""
    build: Build[P]
    status: Explain[P]
    samples: Mapping[str, Sample] = field(default_factory=dict)
    """By the ids that lessons use."""
    parameters: Callable[[Dataset, Any], int] = lambda table, settings: 2
    """How many numbers a start has."""
    measures: Mapping[str, Callable[[Moment[P]], object]] = field(default_factory=dict)
    """What a lesson can wait for, besides what every run has."""
    theta: Callable[[Moment[P]], list[Any] | None] = lambda moment: moment.position.tolist()
    """What has been learnt, in the user's units, if a few numbers can say it."""
    script: Callable[[P, int], Listing | None] = lambda problem, steps: None
    """Lines of numpy that take so many of the same steps, if the algorithm has some."""
    fewest_features: int | None = None
    """None is as many as `settings` has."""
    most_features: int = MOST_COLUMNS
    most_classes: int = 2
    fixed_columns: bool = False
    """Whether every document begins with columns of the kinds in `table`."""
    named_features: bool = False
    """Whether its features may be columns of names."""
    data: str = "data"
    """What the menus and messages that all labs share call the rows of its table."""
    step: str = "Iteration"
    """What it calls one step of a run."""
    headline: Callable[[Moment[P]], str] = _cost_text
    """The one number that says how well a run is doing, for a caption or the back of a hall."""
    history: Callable[[Moment[P]], Columns] = history_columns
    """A run so far, as a table to export."""

    @property
    def blank(self) -> Content:
        return Content(self.key, self.table, asdict(self.settings))

    @property
    def labelled(self) -> bool:
        """Whether its points have classes."""
        return any(column.classes for column in self.table.columns)

    @property
    def fitted(self) -> bool:
        """Whether it learns to give a number."""
        return not self.labelled and self.settings.roles.target is not None

    def settings_for(self, table: Dataset, values: Mapping[str, Any]) -> Any:
        """Read settings that came from outside, and check that the table has what they need."""
        settings = document.read_settings(type(self.settings), dict(values))
        roles, usual = settings.roles, self.settings.roles
        places = [*roles.used, *[roles.held] * (roles.held is not None)]
        fewest = self.fewest_features or len(usual.features)
        if (
            not fewest <= len(roles.features) <= self.most_features
            or (roles.target is None) != (usual.target is None)
            or len(set(places)) < len(places)
        ):
            raise Refusal("The document's settings are damaged: “roles” does not suit this lab.")
        words = self.named_features or isinstance(settings, Supervised)
        for place in roles.features:
            _need(table, place, Column(""), words=words)
        if roles.target is not None and usual.target is not None:
            _need(table, roles.target, self.table.columns[usual.target], self.most_classes)
        for place, column in enumerate(self.table.columns if self.fixed_columns else ()):
            _need(table, place, column)
        if roles.held is not None:
            _need(table, roles.held, HELD)
        return settings


def _need(table: Dataset, place: int, like: Column, most: int = 2, words: bool = False) -> None:
    """Refuse a column that is not of the kind of `like`, or of `words` if those will do too."""
    if 0 <= place < len(table.columns):
        column = table.columns[place]
        suits = column.kind == like.kind and len(like.classes) <= len(column.classes) <= most
        if suits or (words and column.kind == "classes"):
            return
    classes = "2 classes" if most == 2 else f"2 to {most} classes"
    what = classes if like.classes else like.kind
    raise Refusal(f"This lab needs {what} in column {place + 1}, and they are not there.")


def stored(name: str, title: str) -> tuple[str, Sample]:
    """The sample in resources/samples that has this name, which is also its id."""

    def read() -> Content:
        from importlib.resources import as_file, files  # It loads slowly, and commands need none.

        with as_file(files("resources") / "samples" / f"{name}{document.SUFFIX}") as path:
            return document.load(path)

    return name, Sample(title, read)
