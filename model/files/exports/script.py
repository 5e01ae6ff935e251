"""A run as a short numpy script that reproduces it."""

import os
from itertools import count
from pathlib import Path

import numpy as np

from model.data.points import Axes, Points
from model.descent.script import Listing, array
from model.files.atomic import replacing
from model.files.exports.spreadsheet import write_table
from model.progress import Progress, unwatched

MOST_INLINE = 200
"""A saved script holds this many points. More go in a table beside it."""


def script(listing: Listing, points: Points, axes: Axes, table: str = "") -> str:
    """The script holds its points, unless `table` names a file beside it that does."""
    columns = _columns(listing, points)
    classes = ", ".join(f"{label} for {name!r}" for label, name in enumerate(axes.classes))
    # repr leaves no line break in a name, so it cannot get out of its comment.
    meanings = [repr(axes.x.label), repr(axes.y.label), classes or "the class, 0 or 1"]
    named = [each[:2] for each in listing.variables] or zip(listing.columns, meanings, strict=False)
    lines = [
        f'"""{listing.title}, as it ran in Descent Lab. This script needs only numpy."""\n',
        *["from pathlib import Path\n"] * bool(table),
        "import numpy as np\n",
        *(f"# {name} is {meaning}" for name, meaning in named if name),
    ]
    if table:
        lines.append(f"table = Path(__file__).with_name({table!r})")
        lines.append(f'{", ".join(columns)} = np.loadtxt(table, delimiter=",", skiprows=1).T')
    else:
        lines += [f"{name} = {array(column)}" for name, column in columns.items()]
    return "\n".join([*lines, listing.code])


def save_script(
    path: Path | str, listing: Listing, points: Points, axes: Axes, progress: Progress = unwatched
) -> Path | None:
    """Write the script. If its points went into a new table beside it, say where."""
    table = _unused_table(Path(path)) if len(points) > MOST_INLINE else None
    text = script(listing, points, axes, table.name if table else "")
    with replacing(path) as file:
        file.write(text.encode())
        if table:
            columns = _columns(listing, points)
            write_table(table, list(columns), list(columns.values()), progress)
    return table


def _columns(listing: Listing, points: Points) -> dict[str, np.ndarray]:
    return {each.name: each.values for each in listing.variables} or {
        name: column for name, column in zip(listing.columns, points.columns, strict=False) if name
    }


def _unused_table(path: Path) -> Path:
    endings = (f"-{n}" if n > 1 else "" for n in count(1))
    tables = (path.with_name(f"{path.stem[:50]}-points{ending}.csv") for ending in endings)
    return next(table for table in tables if not os.path.lexists(table))
