"""What 0.3.0 saved in the labs that it added shows today what it showed then."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from model.labs.checkers.problem import rows_of
from tests.gui.checkers import calm
from tests.gui.ratings import listed

KEPT = Path(__file__).parents[1] / "model" / "files" / "version-2" / "later-labs"
SHOWN = json.loads((KEPT / "shown.json").read_text(encoding="utf-8"))


def checkers(user):
    return {"moves": list(calm(user).moves), "games": rows_of(user.moment).ravel().tolist()}


def news(user):
    return {"piles": user.lab.desk.step.pile.tolist(), "stories": user.read("Stories")}


def ratings(user):
    return {"suggested": listed(user), "guesses": listed(user, "Guess")}


SIGHTS = {"checkers": checkers, "news": news, "ratings": ratings}


def seen(user):
    """It ends by taking two steps, which shows that the run goes on as it did."""
    document, moment = user.lab.document, user.moment
    found = SIGHTS[document.lab](user) | {
        "rows": len(document.table),
        "last rows": [value for values in document.table.values for value in values[-5:].tolist()],
        "iteration": moment.iteration,
        "position": moment.position.tolist(),
    }
    if not moment.ending:
        found["two steps on"] = user.step(2).position.tolist()
    return found


def assert_as_then(user, name):
    now, then = seen(user), SHOWN[name]
    assert now.keys() == then.keys()
    for part, value in then.items():
        numeric = np.asarray(value).dtype.kind == "f"
        assert now[part] == (pytest.approx(value, rel=1e-4, nan_ok=True) if numeric else value), (
            part
        )


@pytest.mark.parametrize("name", sorted(path.name for path in KEPT.glob("*.descent")))
def test_a_document_opens_whole_and_is_whole_when_saved_again(launch, tmp_path, name):
    path = Path(shutil.copy(KEPT / name, tmp_path))
    user = launch(path)
    path.unlink()
    user.menu("File", "Save")
    assert_as_then(user, name)
    assert_as_then(launch(path), name)


@pytest.mark.parametrize("lab", SIGHTS)
def test_a_recovery_copy_comes_back_whole(launch, tmp_path, lab):
    shutil.copytree(KEPT / lab, tmp_path / "recovery", copy_function=shutil.copy)
    assert_as_then(launch(), lab)
