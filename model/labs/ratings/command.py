"""`descent recommend`"""

import argparse
from dataclasses import replace
from pathlib import Path

import numpy as np

from model.arrays import Ints
from model.commands import holding, source
from model.commands.learning import finite
from model.commands.report import Report
from model.content import Content
from model.data.dataset import checked_numbers
from model.display import plural
from model.errors import Refusal
from model.files import document
from model.files.numbers import listed, quoted
from model.files.roles import likeliest
from model.files.tables.names import folded
from model.files.tables.sources import read_table
from model.labs.ratings import explain, layouts, lecture
from model.labs.ratings.advice import Advice
from model.labs.ratings.descent import Step
from model.labs.ratings.problem import Tastes
from model.labs.ratings.reading import Found, every_row
from model.labs.ratings.settings import RatingSettings
from model.labs.ratings.spec import SPEC
from model.progress import unwatched
from model.running.stepper import Stepper

MOST_STEPS, LISTED = 500, 10
COLUMNS = {
    "person": "the column of people",
    "item": "the column of items",
    "rating": "the column of ratings",
    "first": "in a grid, the first column of ratings",
    "last": "in a grid, the last column of ratings",
}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add, whole = parser.add_argument, source.whole_number
    add("file", type=Path, metavar="FILE", help="a table, a workbook or a .descent document")
    add("--layout", choices=layouts.castings(), help="a row is one rating, an item or a person")
    for role, about in COLUMNS.items():
        add(f"--{role}", metavar="COL", help=about)
    source.add_form_arguments(parser)
    add("--test", type=Path, metavar="FILE", help="predict these ratings, and learn none of them")
    add("--hold-out", type=finite, metavar="SHARE", help="test on this share, such as 0.2")
    add("--for", dest="whom", metavar="PERSON", help="list what this person may like")
    add("--tastes", type=whole, metavar="K", help="how many to learn (default: 10)")
    add("--lambda", dest="penalty", type=finite, metavar="L", help="default: suits the data")
    add("--steps", type=whole, metavar="N", help="take exactly N steps (default: to convergence)")
    add("--seed", type=whole, metavar="N", help="for the random start and the hold-out")


def run(options: argparse.Namespace) -> Report:
    content, notes, found = _read(options)
    given = {name: getattr(options, name) for name in ("tastes", "penalty")}
    chosen = {name: value for name, value in given.items() if value is not None}
    table, seed = content.table, options.seed or 0
    settings: RatingSettings = SPEC.settings_for(table, content.settings)
    settings, roles = replace(settings, **chosen), settings.roles
    if content.run and options.seed is None:
        seed = content.run.seed
    table, roles = holding.with_options(options, table, roles, notes)
    problem = Tastes(table, replace(settings, roles=roles), seed)
    ratings = problem.ratings
    person = None if options.whom is None else _find(options.whom, ratings.people)
    test = _test_rows(options, notes) if options.test else None

    stepper = Stepper(problem, options.steps or 0)
    stepper.finish(MOST_STEPS if options.steps is None else options.steps)
    step, learnt = Step(*stepper.record.states[-1].tolist()), problem.trail.learnt(stepper.taken)
    report = Report.of(SPEC, stepper, ratings.m, found.skipped if found else 0, notes)
    # The errors get a line of their own, below.
    report.lines[0] = report.lines[0].removesuffix(explain.errors(ratings, step)).rstrip()
    error, tests, guesses = step.held_error if ratings.tests else None, ratings.tests, None
    if test:
        # One more row, of zeros, stands for every person or item that was never seen.
        people, items = (np.pad(rows, ((0, 1), (0, 0))) for rows in (learnt.people, learnt.items))
        who = _places(test.people, ratings.people)[test.who]
        what = _places(test.items, ratings.items, found.numbers if found else ())[test.what]
        guesses = ratings.on_scale(lecture.predict(people, items, who, what))
        misses = (guesses - test.given)[~np.isnan(test.given)]
        error, tests = float(np.mean(misses**2) ** 0.5) if len(misses) else None, len(misses)
        if unseen := int(np.count_nonzero((who < 0) | (what < 0))):
            notes.append(
                f"In {plural(unseen, 'test row')} the person or the item is new, so the guess "
                "comes from the mean and any bias that is known."
            )

    advice = Advice(problem, learnt, person, settings.mine)
    best = advice.best(LISTED)
    whose = "you" if person is None else explain.person_text(ratings.people[person])
    if not len(advice.seen):
        whose = "someone who has rated nothing" if person is None else f"{whose}, who rated nothing"
    report.lines += explain.report(problem, step.training_error, error, tests, whose, best)
    report.facts |= {
        "people": len(ratings.people),
        "items": len(ratings.items),
        "tastes": problem.tastes,
        "lambda": problem.penalty,
        "rmse": step.training_error,
        "test_rmse": error,
        "predictions": None if guesses is None else guesses.tolist(),
        "recommended": [each.title for each in best],
        "recommended_ratings": [each.rating for each in best],
        "reasons": [each.reason for each in best],
    }
    return report


def _read(options: argparse.Namespace) -> tuple[Content, list[str], Found | None]:
    if document.is_document(options.file):
        source.refuse_table_options(options, ["layout", *COLUMNS, *source.FORM_OPTIONS])
        if (content := document.load(options.file)).lab != SPEC.key:
            raise Refusal(f"“{options.file.name}” belongs to another lab, and holds no ratings.")
        return content, [], None
    ways = layouts.castings(options.file)
    table = read_table(options.file, source.form_of(options), names=ways["rows"].names)
    named = {role for role in COLUMNS if getattr(options, role) is not None}
    fitting = [
        casting
        for key, casting in ways.items()
        if named <= {role.id for role in casting.roles} and options.layout in (None, key)
    ]
    if not fitting:
        raise Refusal("Those options do not suit one layout. --first and --last are for a grid.")
    casting = likeliest(fitting, table)
    found, notes = source.cast(table, casting, options)
    if casting is not ways["rows"] and not options.layout:
        notes.append("If that is not how the table is laid out, use --layout.")
    return found.content, notes, found


def _test_rows(options: argparse.Namespace, notes: list[str]) -> Found:
    """Every row, in order. It needs a person and an item, and may have no rating."""
    try:
        rows = layouts.castings()["rows"]
        table = read_table(
            options.test, replace(source.form_of(options), sheet=None), names=rows.names
        )
        named = {role.id: getattr(options, role.id, None) for role in rows.roles}
        if not table.form.header_row:
            named = {role: name for role, name in named.items() if name and name.isdecimal()}
        given = {
            role: table.find(name)
            for role, name in named.items()
            if name and (role != "rating" or len(table.names) > 2)
        }
        picks = rows.picks(table, given)
        if (
            picks["person"] is None
            or picks["item"] is None
            or not (rows.suits(table) or len(table.names) <= 3)
        ):
            raise Refusal("It must have a row for each guess: a person, an item and any rating.")
        found = every_row(table, picks, unwatched)
        checked_numbers(found.given[~np.isnan(found.given)])
    except Refusal as refusal:
        raise Refusal(f"The test file cannot be used. {refusal}") from None
    if gaps := int(np.isnan(found.given).sum()):
        notes.append(f"The test error leaves out {plural(gaps, 'row')} with no rating.")
    return found


def _places(names: tuple[str, ...], *known: tuple[str, ...]) -> Ints:
    """An item may be known by its title and by its number. A name that is new gives −1."""
    places = {name: place for each in known for place, name in enumerate(each)}
    return np.array([places.get(name, -1) for name in names], np.int64)


def _find(name: str, people: tuple[str, ...]) -> int:
    for key in (str, folded):
        wanted = key(name)
        if len(found := [n for n, each in enumerate(people) if key(each) == wanted]) == 1:
            return found[0]
    raise Refusal(f"There is no person {quoted(name)}. The people are {listed(people, 6)}.")
