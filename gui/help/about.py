"""The version and the credits, as Markdown."""

import platform
from importlib.resources import files
from string import Template

from PySide6.QtCore import qVersion


def page() -> str:
    from importlib.metadata import version  # Slow to import, and no other page needs it.

    text = files("resources").joinpath("about.md").read_text(encoding="utf-8")
    return Template(text).substitute(
        version=version("descent-lab"), python=platform.python_version(), qt=qVersion()
    )
