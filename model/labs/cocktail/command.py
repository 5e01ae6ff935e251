"""`descent unmix`"""

import argparse
import os.path
from dataclasses import replace
from pathlib import Path

import numpy as np

from model.commands.learning import finite
from model.commands.report import Report
from model.content import Content
from model.errors import Refusal
from model.files import document, sound
from model.labs.cocktail import explain, kinship, recordings, results
from model.labs.cocktail.party import LAB
from model.labs.cocktail.separation import balance
from model.labs.cocktail.spec import SPEC, build
from model.running.status import State
from model.running.stepper import Stepper

MOST_STEPS = 20_000
STARTS = 8
"""Tried in turn, for as long as descent gets stuck."""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", type=Path, metavar="MIX", help="a two-channel sound, or a .descent document")
    add("second", type=Path, nargs="?", metavar="SECOND", help="a second recording")
    about = "what two recordings are (default: what they seem to be)"
    add("--as", type=str.lower, choices=kinship.ROLES, dest="role", help=about)
    about = "the first angles of the two outputs, in degrees (default: near 0 and 90)"
    add("--start", type=finite, nargs=2, metavar=("A1", "A2"), help=about)
    add("--out", type=Path, required=True, metavar="FOLDER", help="for source-1.wav and -2.wav")


def run(options: argparse.Namespace) -> Report:
    given = [path for path in (options.file, options.second) if path]
    content = _read(given, options.role)
    written = results.paths_in(options.out)
    for path in given:
        if any(os.path.exists(result) and path.samefile(result) for result in written):  # noqa: PTH110
            raise Refusal(f"A result would replace “{path.name}”: choose another --out folder.")

    settings = SPEC.settings_for(content.table, content.settings)
    start = None if options.start is None else np.array(options.start)
    for seed in range(STARTS if start is None else 1):
        unmix = build(content.table, settings, start, seed)
        if start is not None:
            unmix.check_start(start)
        stepper = Stepper(unmix)
        stepper.finish(MOST_STEPS)
        if SPEC.status(unmix, stepper.record, stepper.ending).state is not State.STUCK:
            break
    party, angles = unmix.party, unmix.positions(stepper.record.states[-1])
    # Source 1 is the first recording, or the sound that is nearer microphone 1.
    ahead = balance(party, party.outputs(angles))
    angles = angles if ahead[0] >= ahead[1] else angles[::-1]
    results.save(party, angles, options.out)

    report = Report.of(SPEC, stepper, len(content.table), 0, [content.note] if content.note else [])
    decibels = unmix.decibels(angles)
    report.facts |= {
        "files": [str(path) for path in written],
        "start": unmix.start.tolist(),
        "rate": settings.rate,
        "taken_as": kinship.MICROPHONES if settings.mixed else kinship.VOICES,
        "separation": None if decibels is None else decibels.tolist(),
        "warning": unmix.doubt and explain.WARNINGS[unmix.doubt],
    }
    report.lines.append(explain.report(written, party.seconds))
    return report


def _read(paths: list[Path], role: str | None) -> Content:
    if len(paths) == 2:
        return _read_pair(paths, role)
    if role:
        raise Refusal("--as is for two recordings: leave it out for one file.")
    if not document.is_document(paths[0]):
        return recordings.of([sound.read(paths[0])])
    content = document.load(paths[0])
    if content.lab != LAB:
        raise Refusal(f"“{paths[0].name}” holds points, not sound.")
    return content


def _read_pair(paths: list[Path], role: str | None) -> Content:
    pair = [sound.read(path) for path in paths]
    if role:
        return recordings.of(pair, role)
    if (role := recordings.likely_role(pair)) is None:
        raise Refusal(
            "The sound does not tell whether these are two voices to mix, or two microphones "
            "that heard the same voices: add --as voices or --as microphones."
        )
    content = recordings.of(pair, role)
    return replace(content, note=f"{explain.ASSUMED[role]} {content.note}")
