"""k-means written out, for the Maths panel."""

import numpy as np

from model.arrays import Floats
from model.descent.worked_step import Section, figure, operand
from model.display import lowered, plural
from model.labs.clusters.lloyd import Did, HalfStep
from model.labs.clusters.membership import own_distances
from model.labs.clusters.problem import KMeans
from model.running.timeline import Moment

SHARE_HEADERS = ["x₁", "x₂", "cluster", "‖x − μ‖²"]
MOST_LISTED = 8
ASSIGN = "cᵢ ← the j with the least ‖xᵢ\u00a0−\u00a0μⱼ‖²"
MOVE = "μⱼ ← [1|mⱼ] Σ xᵢ over cluster j"


def sections(kmeans: KMeans, moment: Moment) -> list[Section]:
    step = None if moment.rewound else HalfStep.read(moment.record.states[-1])
    terms = [f"(x{lowered(n)} − μ{lowered(n)})" for n in (1, 2)]
    if kmeans.scaled:
        spreads = map(operand, kmeans.features.scaling.deviations)
        terms = [f"([{term[1:-1]}|{spread}])" for term, spread in zip(terms, spreads, strict=True)]
    how = (
        "Each axis is divided by its standard deviation, so that neither outweighs the other."
        if kmeans.scaled
        else "Unscaled, the axis with the larger numbers counts for more."
    )
    (across, up), centres = kmeans.digits, moment.position.reshape(-1, 2)
    places = [
        f"centre {j}: ({across.written(x)}; {up.written(y)})".replace(" × ", "\u00a0×\u00a0")
        for j, (x, y) in enumerate(centres[:MOST_LISTED], start=1)
    ] + ["…"] * (len(centres) > MOST_LISTED)
    assigned = step is not None and step.did is Did.ASSIGN
    moves_next = step is not None and assigned and not step.settled
    changed = [f"{plural(step.changed, 'point')} changed cluster"] if step and assigned else []
    return [
        Section("Distance", ["‖x − μ‖² ="], ["² + ".join(terms) + "²"], how),
        Section(
            "Distortion",
            ["J = [1|m] Σ ‖xᵢ − its centre‖²"],
            [f"J = {figure(moment.cost)}, with m\u00a0=\u00a0{figure(kmeans.features.m)}"],
            "Neither half-step can raise J, so the run must end, though not always at the least J.",
        ),
        Section("1. Assign" + " (next)" * bool(step and not assigned), [ASSIGN], changed),
        Section("2. Move" + " (next)" * moves_next, [MOVE], places),
    ]


def shares(kmeans: KMeans, moment: Moment) -> Floats:
    """A row for each point, under `SHARE_HEADERS`. The mean of the last column is J."""
    features, points = kmeans.features, kmeans.points
    clusters = kmeans.clusters(kmeans.owners(moment), points.x, points.y)
    centres = features.from_user(moment.position.reshape(-1, 2))
    squares = own_distances(features.rows, centres, clusters)
    return np.column_stack([points.x, points.y, clusters + 1, squares])
