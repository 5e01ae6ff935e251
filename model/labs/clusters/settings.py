"""The settings of the clusters lab."""

from dataclasses import dataclass

from model.data.dataset import Dataset
from model.data.settings import Roles, Settings
from model.errors import Refusal
from model.labs.clusters.starts import STARTS

MOST_CLUSTERS = 50


@dataclass(frozen=True)
class ClusterSettings(Settings):
    roles: Roles = Roles((0, 1))
    k: int = 3
    init: str = "k-means++"
    """How the first centres are chosen."""
    scaling: bool | None = None
    """None scales the axes unless they have the same unit."""

    def __post_init__(self) -> None:
        if not 1 <= self.k <= MOST_CLUSTERS:
            raise Refusal(f"The number of clusters k must be from 1 to {MOST_CLUSTERS}.")
        if self.init not in STARTS:
            raise Refusal(f"There is no start {self.init!r}: choose {', '.join(STARTS)}.")

    def scales(self, table: Dataset) -> bool:
        units = {table.columns[place].unit for place in self.roles.features}
        return (len(units) > 1 or "" in units) if self.scaling is None else self.scaling
