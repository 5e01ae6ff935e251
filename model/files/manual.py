"""Where the manual is. Help shows it, and lessons read its glossary."""

from importlib.resources import files
from pathlib import Path

DOCS = Path(str(files("resources"))).parent / "docs"
"""It is beside the packages, both in a checkout and once installed."""
