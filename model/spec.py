"""What the window, the command and the lessons know of a lab."""

from collections.abc import Callable, Mapping
from dataclasses import asdict, dataclass, field
from importlib.resources import as_file, files
from typing import Any, Generic, NamedTuple

from model.arrays import Floats
from model.content import Content
from model.data.dataset import Dataset
from model.data.points import Box
from model.data.settings import Settings
from model.descent.script import Listing
from model.errors import Refusal
from model.files import document
from model.running.playhead import Explain
from model.running.problem import P
from model.running.timeline import Moment

Build = Callable[[Dataset, Any, Floats | None, int, Box], P]
"""Makes a lab's problem from a table, settings, a start, a seed and a view, in the worker."""


class Sample(NamedTuple):
    title: str
    make: Callable[[], Content]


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
    parameters: Callable[[Any], int] = lambda settings: 2
    """How many numbers a start has."""
    measures: Mapping[str, Callable[[Moment[P]], object]] = field(default_factory=dict)
    """What a lesson can wait for, besides what every run has."""
    script: Callable[[P, int], Listing | None] = lambda problem, steps: None
    """Lines of numpy that take so many of the same steps, if the algorithm has some."""

    @property
    def blank(self) -> Content:
        return Content(self.key, self.table, asdict(self.settings))

    def settings_for(self, table: Dataset, values: Mapping[str, Any]) -> Any:
        """Read settings that came from outside, and check that the table has what they need."""
        settings = document.read_settings(type(self.settings), dict(values))
        roles, usual = settings.roles, self.settings.roles
        shape = len(roles.features), len(set(roles.used)), len(roles.used)
        if shape != (len(usual.features), len(usual.used), len(usual.used)):
            raise Refusal("The document's settings are damaged: “roles” does not suit this lab.")
        for place, like in zip(roles.used, usual.used, strict=True):
            needed = self.table.columns[like]
            if not (0 <= place < len(table.columns) and table.columns[place].is_like(needed)):
                what = f"{len(needed.classes)} classes" if needed.classes else needed.kind
                raise Refusal(
                    f"This lab needs {what} in column {place + 1}, and they are not there."
                )
        return settings


def stored(name: str, title: str) -> tuple[str, Sample]:
    """The sample in resources/samples that has this name, which is also its id."""

    def read() -> Content:
        with as_file(files("resources") / "samples" / f"{name}{document.SUFFIX}") as path:
            return document.load(path)

    return name, Sample(title, read)
