"""A document that only the command can learn from opens whole, and the window says so."""

from dataclasses import asdict

import pytest

from model.content import Content
from model.data.settings import Roles
from model.files.document import save
from tests.model.classes import classes_table


@pytest.mark.parametrize(
    ("lab", "k", "n", "settings", "what"),
    [
        ("tumours", 10, 2, {"features": 2}, "more than two classes"),
        ("tumours", 3, 2, {"features": 1}, "more than two classes"),
        ("tumours", 2, 4, {"features": 4}, "more than two features"),
        ("tumours", 2, 2, {"features": 2, "degree": 3}, "powers"),
        ("clusters", 2, 3, {}, "more than two features"),
    ],
)
def test_the_window_says_what_it_cannot_draw(user, tmp_path, lab, k, n, settings, what):
    table, path = classes_table(k, n)[0], tmp_path / "more.descent"
    roles = Roles(tuple(range(n)), n if lab == "tumours" else None)
    save(path, Content(lab, table, settings | {"roles": asdict(roles)}))
    user.open(path)
    for page in ("Maths", "Points", "Train"):
        user.tab(page)
        user.window.grab()
    assert f"cannot draw {what}" in user.status
    assert user.lab.document.table == table
