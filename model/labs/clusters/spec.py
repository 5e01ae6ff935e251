"""The clusters lab, as the window, the command and the lessons know it."""

from model.data.dataset import Column, Dataset
from model.labs.clusters.problem import KMeans
from model.labs.clusters.settings import ClusterSettings
from model.spec import LabSpec, stored

SPEC = LabSpec(
    "clusters",
    Dataset.of([Column("x₁"), Column("x₂")]),
    ClusterSettings(),
    KMeans,
    KMeans.status,
    dict(
        [
            stored("old-faithful", "Old Faithful"),
            stored("market-segments", "Market segments (synthetic)"),
        ]
    ),
    parameters=lambda settings: len(settings.roles.features) * settings.k,
    script=KMeans.listing,
)
