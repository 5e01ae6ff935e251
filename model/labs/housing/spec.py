"""The housing lab, as the window, the command and the lessons know it."""

from model.data.dataset import Column, Dataset
from model.labs.housing import explain
from model.labs.housing.problem import Fit, FitSettings
from model.labs.spec import LabSpec, stored

SPEC = LabSpec(
    "housing",
    Dataset.of([Column("Size", "ft²"), Column("Price", "$")]),
    FitSettings(),
    Fit,
    explain.status,
    dict(
        [
            stored("neighbourhood", "A neighbourhood (synthetic)"),
            stored("ames", "Ames, Iowa: 2,930 sales"),
            stored("one-mansion", "One mansion (synthetic)"),
            stored("two-markets", "Two markets (synthetic)"),
            *(stored(f"anscombe-{n}", f"Anscombe’s set {n}") for n in range(1, 5)),
        ]
    ),
    script=Fit.listing,
)
