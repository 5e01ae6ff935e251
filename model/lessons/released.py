"""The names by which lessons for version 0.1.0 spoke of samples, layers, views and tracks.

They were the words on that version's screen. They stay valid whatever the screen says now, so
nothing here is ever removed, and nothing is added: what is newer has only its id.
"""

from typing import TypeVar

T = TypeVar("T")

_MAPS = {"Contours": "contours", "3D bowl": "bowl"}
RELEASED: dict[tuple[str, str], dict[str, str]] = {
    ("housing", "sample"): {
        "A neighbourhood (synthetic)": "neighbourhood",
        "Ames, Iowa: 2,930 sales": "ames",
        "One mansion (synthetic)": "one-mansion",
        "Two markets (synthetic)": "two-markets",
        **{f"Anscombe’s set {n}": f"anscombe-{n}" for n in range(1, 5)},
    },
    ("housing", "layer"): {
        "Errors": "errors",
        "Squares": "squares",
        "Best line": "best",
        "Earlier lines": "trail",
        "95% band": "band",
    },
    ("housing", "view"): _MAPS | {"Residuals": "residuals"},
    ("tumours", "sample"): {
        "Tumour sizes (synthetic)": "tumour-sizes",
        "Wisconsin: radius": "wisconsin-radius",
        "Wisconsin: radius and texture": "wisconsin-radius-and-texture",
        "Rings (synthetic)": "rings",
        "Moons (synthetic)": "moons",
    },
    ("tumours", "layer"): {
        "Shading": "shading scores",
        "Best fit": "best",
        "Earlier steps": "trail",
        "Mistakes": "mistakes",
        "Margins": "margins",
        "Support vectors": "support",
    },
    ("tumours", "view"): _MAPS | {"Scores": "scores"},
    ("clusters", "sample"): {
        "Old Faithful": "old-faithful",
        "Market segments (synthetic)": "market-segments",
    },
    ("clusters", "layer"): {"Regions": "regions", "Trails": "trails", "Distances": "spokes"},
    ("clusters", "view"): {"Elbow": "elbow"},
    ("cocktail", "sample"): {
        "Two voices": "two-voices",
        "Two waves": "two-waves",
        "A voice and a whistle": "voice-and-whistle",
        "Two hisses, which cannot be separated": "two-hisses",
    },
    ("cocktail", "view"): {"Mics": "microphones", "Outputs": "outputs", "dB": "separation"},
    ("cocktail", "heard"): {
        f"{kind} {n}": f"{kind.lower()}-{n}"
        for kind in ("Voice", "Microphone", "Output")
        for n in (1, 2)
    },
}
"""By lab and kind, the id for each name. A name that two things shared has both their ids."""
SAMPLE_SETTINGS = {("tumours", "penguins"): {"method": "batch"}}
"""What a sample had when lessons could first name it, where the menu now gives something else."""


def ids(lab: str, kind: str, *names: T) -> tuple[T | str, ...]:
    """Put ids in place of the released names among these."""
    known = RELEASED.get((lab, kind), {})
    return tuple(
        each for name in names for each in (known[str(name)].split() if name in known else [name])
    )
