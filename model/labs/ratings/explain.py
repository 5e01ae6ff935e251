"""All that the lab says of a run: the status, the report and the Maths page."""

import numpy as np

from model.descent.worked_step import Section, figure, operand
from model.display import lowered, number, plural
from model.labs.ratings import lecture
from model.labs.ratings.advice import Suggestion, rating_text
from model.labs.ratings.descent import ALPHA, BETA, FAINT, Step
from model.labs.ratings.problem import Tastes, step_at
from model.labs.ratings.ratings import Ratings
from model.running.history import Record
from model.running.status import Fix, State, Status
from model.running.timeline import Moment

RISEN = 1.05
"""A held-out error this many times its least has truly risen, if there are `FEWEST_TESTS`."""
FEWEST_TESTS = 30
BY_HEART = 0.05
"""A training error below this share of the ratings' spread is almost none."""
MOST_RATINGS, MOST_SHOWN, DIGITS, DECIMALS = 6, 3, 4, 3


def status(problem: Tastes, record: Record, ending: State | None) -> Status:
    ratings, state = problem.ratings, ending or State.DESCENDING
    now = Step(*record.states[-1].tolist())
    if not now.number:
        return Status(state, f"Every guess begins at the mean rating, {number(ratings.mean, 3)}.")
    if ratings.tests >= FEWEST_TESTS:
        raising = _to_usual(problem, "Raise λ", higher=True)
        best = Step(*record.states[np.argmin(Step(*record.states.T).held_error)].tolist())
        if now.held_error > RISEN * best.held_error and now.training_error < best.training_error:
            sentence = (
                f"It is overfitting: since step {number(best.number)} the training error has "
                f"fallen, but the held-out error has risen from {number(best.held_error, 3)} to "
                f"{number(now.held_error, 3)}."
            )
            return Status(state, sentence, raising, falls_short=True)
        if now.training_error < BY_HEART * ratings.spread and now.held_error > ratings.spread / 2:
            sentence = f"It has learnt the training ratings by heart. {errors(ratings, now)}"
            return Status(state, sentence, raising, falls_short=True)
    if ending and problem.tastes and problem.penalty and now.strength < FAINT:
        sentence = "λ has shrunk the tastes to almost 0, so the guesses come from the biases alone."
        return Status(state, sentence, _to_usual(problem, "Lower λ", higher=False))
    return Status(state, "J has almost stopped falling. " * bool(ending) + errors(ratings, now))


def _to_usual(problem: Tastes, label: str, higher: bool) -> Fix | None:
    usual = problem.ratings.usual_penalty
    helps = usual > problem.penalty if higher else usual < problem.penalty
    return Fix(f"{label} to {number(usual)}", {"penalty": None}) if helps else None


def errors(ratings: Ratings, step: Step) -> str:
    training = f"The typical error is {number(step.training_error, 3)} on the training ratings"
    if not ratings.tests:
        return f"{training}."
    return f"{training}, and {number(step.held_error, 3)} on the held-out ones."


def person_text(name: str) -> str:
    return f"Person {name}" if name.isdecimal() else name


def report(
    problem: Tastes,
    error: float,
    held_error: float | None,
    tests: int,
    whose: str,
    best: list[Suggestion],
) -> list[str]:
    ratings = problem.ratings
    held = f", and {number(held_error or 0)} on {plural(tests, 'held-out rating')}"
    span = ratings.high - ratings.low
    return [
        f"With {problem.title}, the RMSE is {number(error)} on "
        f"{plural(ratings.m, 'training rating')}{held * bool(tests)}.",
        f"For {whose}:" if best else f"For {whose}, there is no item left to recommend.",
        *(f"  {rating_text(each.rating, span):>4}  {each.title}. {each.reason}." for each in best),
    ]


def sections(problem: Tastes, moment: Moment, person: int | None = None) -> list[Section]:
    """One person's part in the next step. By default, the first who has a training rating."""
    ratings, step = problem.ratings, step_at(moment)
    about = "A person has a bias b and tastes p. An item has a bias c and tastes q."
    if person is None or not ratings.by_person.counts[person]:
        person = int(np.argmax(ratings.by_person.counts > 0))
        about += " One person is worked out below. For another, click a name above the grid."
    mean = ratings.mean  # Far from 0, it needs more digits to tell the ratings apart.
    digits = DIGITS + int(np.log10(max(abs(mean) / ratings.spread, 1)))
    scale = f"y = [rating − {operand(mean, min(digits, 15))}|{figure(ratings.spread, DIGITS)}]"
    return [
        Section("The scale", [], [scale], "Descent works on ratings with mean 0 and spread 1."),
        Section("A guess", ["h = b + c + p · q"], remark=about),
        *_worked(problem, int(step.number), person),
        Section(
            "Cost",
            ["J = [1|2m] Σ (h − y)² + [λ|2m] Σ (every number)²"],
            [f"J = {figure(step.cost, DIGITS)}, with m\u00a0=\u00a0{figure(ratings.m)}"],
        ),
    ]


def _worked(problem: Tastes, now: int, person: int) -> list[Section]:
    ratings, trail, penalty = problem.ratings, problem.trail, problem.penalty
    learnt, before = trail.learnt(now), trail.learnt(max(now - 1, 0))
    if learnt.step != now or before.step < now - 1:
        return [
            Section("Next step", remark="In so large a run, this step’s numbers were not kept.")
        ]
    rows = ratings.of_person(person)
    rows = rows[~ratings.held[rows]]
    own, items = (
        learnt.people[[person]].astype(float),
        learnt.items[ratings.what[rows]].astype(float),
    )
    y, n = ratings.scaled(ratings.given[rows]), len(rows)
    h = lecture.predict(own, items, np.zeros(n, int), np.arange(n))
    slope = lecture.slopes(own, np.zeros(n, int), items, h - y, penalty)[0]
    last, places = own[0] - before.people[person], range(min(1 + problem.tastes, MOST_SHOWN))
    names = ["b", *(f"p{lowered(place)}" for place in places[1:])]

    guesses = []
    for row, item, guess, wanted in list(zip(rows, items, h, y, strict=True))[:MOST_RATINGS]:
        products = [f"{_operand(p)} × {_operand(q)}" for p, q in zip(own[0], item, strict=True)][1:]
        if len(products) >= MOST_SHOWN:
            products = [_operand(float(own[0, 1:] @ item[1:]))]
        terms = " + ".join([_operand(own[0, 0]), _operand(item[0]), *products])
        title = _plain(ratings.items[ratings.what[row]])
        guesses += [
            f"{title}, rated {number(ratings.given[row])}:",
            f"h = {terms} = {_figure(guess)}",
            f"e = {_figure(guess)} − {_operand(wanted)} = {_figure(guess - wanted)}",
        ]
    sums = []
    for place, name in enumerate(names):
        partners = items[:, place] if place else np.ones(n)
        pairs = zip(h - y, partners, strict=True) if n <= MOST_RATINGS else ()
        pulls = [_operand(e) + f" × {_operand(q)}" * bool(place) for e, q in pairs]
        total = " + ".join(pulls) or _operand(float((h - y) @ partners))
        shrink = f"{figure(penalty)} × {_operand(own[0, place])}"
        sums.append(f"g for {name} = {total} + {shrink} = {_figure(slope[place])}")

    alpha, beta = ALPHA, BETA
    if now + 1 < len(trail.steps):
        alpha, beta = trail.steps[now + 1].alpha, trail.steps[now + 1].beta
    new = own[0] + lecture.move(slope, np.array(n + penalty), last, alpha, beta)
    moves = [
        f"{name} ← {_figure(own[0, place])} − {figure(alpha)} × "
        f"[{_figure(slope[place])}|{figure(n)} + {figure(penalty)}] + "
        f"{figure(beta)} × {_operand(last[place])} = {_figure(new[place])}"
        for place, name in enumerate(names)
    ]
    whose = _plain(person_text(ratings.people[person]))
    return [
        Section(f"Errors for {whose}", ["e = h − y"], guesses + ["…"] * (n > MOST_RATINGS)),
        Section("Slopes", ["g for b = Σ e + λb", "g for p = Σ e · q + λp"], sums),
        Section(
            "Next step",
            ["p ← p − α · [g|n + λ] + β · (last move)"],
            moves if now + 1 < len(trail.steps) else [],
            "n is the number of this person’s ratings. Every person and every item moves in the "
            "same way, all at once. If that would raise J, β is 0, and α is halved until it does "
            "not.",
        ),
    ]


def _figure(value: float) -> str:
    return figure(round(float(value), DECIMALS))


def _operand(value: float) -> str:
    return operand(round(float(value), DECIMALS))


def _plain(name: str) -> str:
    """A name that cannot be taken for a fraction."""
    return name[:60].replace("|", "¦")
