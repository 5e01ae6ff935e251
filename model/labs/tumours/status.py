"""Why a run cannot begin, and how one is going."""

import math
from typing import Any

from model.data.dataset import MOST_CLASSES, Dataset
from model.data.held_out import split
from model.descent import diagnosis
from model.display import fixed, number, plural
from model.errors import Refusal, TooLittle
from model.labs.tumours.logistic import Logistic
from model.labs.tumours.machine import Finding
from model.labs.tumours.problem import Lack
from model.labs.tumours.settings import ClassifySettings
from model.labs.tumours.svm import CRAWL, MOST_SVM_POINTS, SCALED, Svm
from model.running.history import Record
from model.running.status import Fix, Mendable, State, Status

FINDINGS = {
    Finding.BLURRED: "The computer keeps too few digits to finish, "
    "so this may not be the least cost.",
    Finding.SOME_PULL: "The boundary rests on {support}; no other point pulls on it.",
    Finding.ALL_PULL: "The boundary rests on {support}: every point pulls on it.",
    Finding.MISSES: "The boundary rests on {support}, "
    "but it misses {count} of the {members} of the class “{name}”.",
    Finding.TOO_STRAIGHT: "The boundary rests on {support}, "
    "but this straight one gets {points} wrong.",
    Finding.MEMORISES: "The machine memorises: "
    "{count} points are on their own side only through their own weight.",
    Finding.ONE_ANSWER: "At the least cost, the {kernel} machine "
    "gives every point the class “{name}”, and gets {count} wrong.",
}
TIED = " So many points lie on a margin that the number of support vectors can vary."


def refusal(lack: Lack, table: Dataset, settings: ClassifySettings) -> Refusal:
    first, *_, target = settings.roles.used
    training, held = split(table, settings.roles)
    names = table.columns[target].classes
    if lack is Lack.FEW_CLASSES:
        return Refusal(f"There are {len(names)} classes, and the limit is {MOST_CLASSES}.")
    if lack is Lack.POINTS and len(held):
        return Refusal("Every point is held out, so there is nothing to learn from.")
    if lack is Lack.POINTS:
        which = "each class," if len(names) == 2 else "two classes, such as"
        return TooLittle(f"Add a point of {which} “{names[0]}” and “{names[1]}”.")
    every = "Every point that is not held out" if len(held) else "Every point"
    if lack is Lack.SECOND_CLASS:
        only = int(training.values[target][0])
        return TooLittle(
            f"{every} is “{names[only]}”, so there is nothing to tell apart: "
            f"add one that is “{names[not only]}”."
        )
    if lack is Lack.SPREAD:
        same = table.columns[first].name if settings.features == 1 else "place"
        return Refusal(f"{every} has the same {same}, so nothing tells the classes apart.")
    sentence = (
        f"The support vector machine takes at most {fixed(MOST_SVM_POINTS, 0)} points, "
        f"and there are {fixed(len(training), 0)}: use logistic regression, or fewer points."
    )
    fix = Fix("Use logistic regression", {"learner": "logistic"})
    return Mendable(Status(State.REFUSED, sentence, fix))


def logistic_status(problem: Logistic, record: Record, ending: State | None) -> Status:
    cost, count = problem.objective, len(problem.terms.features)
    it = "model" if problem.many else "curve" if count == 1 else "boundary"
    border = {1: "threshold", 2: "line"}.get(count, "flat boundary")
    if not problem.terms.straight:
        border = "boundary with these terms"

    def remark(*_: object) -> str:
        if cost.best is not None or record.costs[-1] > (cost.limit + cost.usual_cost) / 2:
            return ""
        pairs = zip(problem.learnt, problem.costs, strict=True)
        label, part = next((label, part) for label, part in pairs if part.best is None)
        sides = f"“{problem.classes[label]}” and the rest" if problem.many else "the classes"
        so = f"so no {it} is the best, and θ grows for ever."
        if part.separable and len(problem.terms) >= max(cost.m, 4):
            counts = f"{len(problem.terms)} θs for {cost.m} points"
            return f"With {counts}, a boundary can separate {sides}, {so}"
        if part.separable:
            return f"A {border} can separate {sides}, {so}"
        return f"{sides[0].upper()}{sides[1:]} touch but do not overlap, {so}"

    slow = f"The {it} moves very slowly."
    if problem.basis.squeezed:
        slow = "A value far from the others makes the cost a long flat valley."
    words = diagnosis.Words[Logistic](
        it,
        lambda *_: _rested(problem, it),
        lambda *_: (slow, None),
        remark=remark,
    )
    said = diagnosis.of(problem, record, ending, words)
    if said.state is State.CONVERGED or (said.state is State.DESCENDING and cost.best is None):
        return _misfit(problem, record, said.state) or said
    return said


def _misfit(problem: Logistic, record: Record, state: State) -> Status | None:
    if not (found := problem.misfit) or not problem.near(record.costs[-1]):
        return None
    training, held_out = problem.costs_of(record.states[-1])
    if found.over and held_out <= training:
        return None
    sentence = (
        f"This is {'overfitting' if found.over else 'underfitting'}: the cost is "
        f"{number(training, 2)} at the training points, "
        f"and {number(held_out, 2)} at those held out."
    )
    ((name, value),) = found.cure.items()
    label = f"Use degree {value}" if name == "degree" else f"Use λ = {number(value)}"
    return Status(state, sentence, Fix(label, found.cure))


def _rested(problem: Logistic, it: str) -> Status:
    sentence = f"The {it} fits as well as any of its kind can."
    if problem.settings.penalty:
        sentence = f"With λ = {number(problem.settings.penalty)}, no {it} costs less than this one."
    elif not problem.terms.straight:
        sentence = f"The {it} fits as well as any {it} with these terms can."
    elif repeats := problem.basis.shape.repeats:
        names = [f"“{problem.terms.features[j - 1].label(problem.table)}”" for j in repeats]
        listed = ", ".join(names[:-1]) if len(names) < 5 else f"{len(names) - 1} other features"
        sentence += f" {listed} and {names[-1]} repeat each other, so other θs fit just as well."
    return Status(State.CONVERGED, sentence)


def svm_status(svm: Svm, record: Record, ending: State | None) -> Status:
    machines, steps = svm.machines(record.states[-1]), int(record.steps[-1])
    if ending is State.DIVERGED:
        fix = _fix(svm, None if svm.settings.scaling else SCALED)
        return Status(ending, "The numbers grew too large to work with.", fix)
    if ending and (verdict := svm.verdict):
        sentence = FINDINGS[verdict.finding].format(
            support=plural(int(svm.positions(record.states[-1])[0]), "support vector"),
            count=fixed(verdict.points, 0),
            points=plural(verdict.points, "point"),
            members=plural(int((svm.labels == verdict.label).sum()), "point"),
            name=svm.classes[verdict.label],
            kernel="RBF" if svm.settings.kernel == "rbf" else "linear",
        )
        state = State.STUCK if verdict.finding is Finding.BLURRED else State.CONVERGED
        sentence += TIED * (verdict.tied and state is State.CONVERGED)
        return Status(state, sentence, _fix(svm, verdict.cure))
    if not steps:
        sentence = "No point has any weight yet; each step changes the weights of some points."
        return Status(State.DESCENDING, sentence)
    spare = max(machine.spare for machine in machines)
    percent = _rounded_up(100 * min(spare, 1))
    if steps >= CRAWL:
        sentence = (
            f"Training is slow: after {fixed(steps, 0)} steps, "
            f"the cost can fall by {percent}% at most."
        )
        return Status(State.CRAWLING, sentence, _fix(svm, svm.easier))
    pairs, _, together = machines[0].moved
    points = "two points" if pairs == 1 else f"{pairs} pairs of points"
    did = f"This step reweighted {points}."
    if not pairs:
        did = f"This step reweighted {plural(together, 'point')} at once."
    elif together > 1:
        did = f"This step reweighted {points}, then {together} at once."
    if svm.many:
        did = "Each class has a machine, which tells it from the rest."
    if spare < 1e-4:
        return Status(State.DESCENDING, f"{did} The cost has almost settled.")
    return Status(State.DESCENDING, f"{did} The cost can fall by {percent}% at most.")


def _fix(svm: Svm, cure: dict[str, Any] | None) -> Fix | None:
    if not cure:
        return None
    if "scaling" in cure:
        return Fix("Turn scaling on", cure)
    if "kernel" in cure:
        return Fix("Use the RBF kernel", cure)
    symbol, value = ("C", cure["c"]) if "c" in cure else ("γ", svm.automatic_gamma)
    return Fix(f"Use {symbol} = {number(value)}", cure)


def _rounded_up(value: float) -> str:
    """To two digits."""
    unit = 10.0 ** (math.floor(math.log10(value)) - 1) if value else 1.0
    return number(math.ceil(value / unit) * unit, 2)
