"""A table beside a lesson, as a scene's data. No student is asked how to read it."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from model.content import Content
from model.errors import Refusal
from model.files.extraction.choice import Ambiguous, choose
from model.files.extraction.extract import extract
from model.files.tables.sources import read_table
from model.spec import LabSpec


def read(path: Path, columns: dict[str, Any], spec: LabSpec[Any]) -> Content:
    """`columns` may name x, y and label. Guesses and skipped rows are told under the canvas."""
    if "label" in columns and not spec.labelled:
        raise Refusal("This lab has no classes, so leave “label” out of “columns”.")
    table = read_table(path)
    if table.question:
        raise Refusal(f"{table.question} Give the table one first row of names.")
    try:
        choice = choose(table, **columns, labelled=spec.labelled, fitted=spec.fitted)
    except Ambiguous as unclear:
        raise Refusal(f'{unclear} Name them, as in columns = {{ x = "…", y = "…" }}.') from unclear
    found, blank = extract(table, replace(choice, held=None)), spec.blank
    settings = {name: found.settings.get(name, usual) for name, usual in blank.settings.items()}
    return replace(blank, table=found.table, settings=settings, note=" ".join(found.report.split()))
