"""The clusters lab, as the window, the command and the lessons know it."""

from model.arrays import Floats
from model.data.dataset import Column, Dataset
from model.data.points import Box
from model.data.terms import Feature
from model.descent.script import Listing, Variable, array, scaling, source
from model.errors import Refusal, TooLittle
from model.labs.clusters import explain, lecture
from model.labs.clusters.problem import KMeans, TooFew
from model.labs.clusters.settings import ClusterSettings
from model.spec import LabSpec, stored


def build(
    table: Dataset,
    settings: ClusterSettings,
    start: Floats | None = None,
    seed: int = 0,
    view: Box | None = None,
) -> KMeans:
    """Random centres are some of the points, so they are in any `view` of them."""
    try:
        return KMeans(table, settings, start, seed)
    except TooFew as few:
        kind = TooLittle if few.different < 2 else Refusal
        raise kind(explain.too_few(settings.k, few.different)) from None


def _script(kmeans: KMeans, steps: int) -> Listing:
    """Assigning and moving are a step each, and only the second moves a centre."""
    names, scaled = tuple(f"x{n + 1}" for n in range(len(kmeans.digits))), kmeans.scaled
    constant = any(low == high for low, high in kmeans.columns.ranges)
    parts = [
        f"features = np.column_stack([{', '.join(names)}])\n",
        f"\n# Feature scaling\n{scaling('features', constant=constant)}" * scaled,
        "features = (features - mean) / deviation\n" * scaled,
        f"\n\n{source(lecture.assign, lecture.refill, lecture.move)}\n\n",
        f"k = {kmeans.settings.k}\n",
        f"centres = {array(kmeans.start)}.reshape(k, {len(names)})  # The start\n",
        "centres = (centres - mean) / deviation\n" * scaled,
        f"\nfor _ in range({steps // 2}):\n",
        "    cluster = refill(features, centres, assign(features, centres))\n",
        "    centres = move(features, cluster, k)\n\n",
        "centres = centres * deviation + mean  # Back to the units of the points\n" * scaled,
        'print("centres =", centres.tolist())\n',
    ]
    features = map(Feature, kmeans.settings.roles.features)
    given = list(map(Variable, names, features, kmeans.columns.values))
    return Listing("k-means", given, "".join(parts))


SPEC = LabSpec(
    "clusters",
    Dataset.of([Column("x₁"), Column("x₂")]),
    ClusterSettings(),
    build,
    explain.status,
    dict(
        [
            stored("old-faithful", "Old Faithful"),
            stored("market-segments", "Market segments (synthetic)"),
        ]
    ),
    parameters=lambda table, settings: len(settings.roles.features) * settings.k,
    script=_script,
    data="points",
)
