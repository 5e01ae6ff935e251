"""Logistic regression as lines of numpy."""

from dataclasses import replace
from textwrap import indent

from model.descent import terms_script
from model.descent.descent import Descent
from model.descent.script import Listing, array, descending, source
from model.labs.tumours import lecture
from model.labs.tumours.logistic import Logistic

TITLE = "Logistic regression"


def listing(problem: Logistic, steps: int) -> Listing:
    settings, features = problem.settings, problem.terms.features
    model = source(
        lecture.h, lecture.J, lecture.gradient, *[lecture.hessian] * problem.method.curved
    )
    more = problem.many or settings.penalty or len(problem.held_out) or not problem.terms.straight
    numbers = all(feature.word is None for feature in features)
    if not more and numbers and len(features) <= 2 and not settings.roles.shown:
        columns = ("x", "", "y") if len(features) == 1 else ("x1", "x2", "y")
        code = descending(problem, steps, problem.points, columns[: len(features)], model)
        return Listing(TITLE, columns, code)

    *given, y = terms_script.variables(problem.training, problem.design, problem.target)
    classes = ", ".join(f"{label} for {name!r}" for label, name in enumerate(problem.classes))
    starts = problem.start.reshape(len(problem.learnt), -1)
    first = Descent(
        problem.costs[0], replace(settings, alpha=problem.alpha), starts[0], problem.seed
    )
    names = [each.name for each in given]
    code = terms_script.descending(first, settings, problem.design, steps, names, model)
    if problem.many:
        own = [array(start) for start in problem.design.from_user(starts)]
        body = code.replace(array(problem.design.from_user(starts[0])), "start", 1)
        calls = (
            f"learn(1.0 * (y == {label}), {start})\n"
            for label, start in zip(problem.learnt, own, strict=True)
        )
        code = (
            f"\n\ndef learn(y, start):\n{indent(body, '    ')}\n\n"
            "# Each class against the rest. The answer is the class with the highest h.\n"
            + "".join(calls)
        )
    return Listing(TITLE, (), code, [*given, y._replace(meaning=classes)])
