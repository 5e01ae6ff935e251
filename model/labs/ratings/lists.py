"""Recommendations as tables, for export."""

from model.data.dataset import Column, Dataset
from model.labs.ratings.advice import Advice
from model.labs.ratings.descent import Learnt
from model.labs.ratings.problem import Tastes
from model.progress import Progress

EACH = 10
PERSON, ITEM, REASON = (Column(name, text=True) for name in ("Person", "Item", "Reason"))
GUESS = Column("Guessed rating")


def every_guess(advice: Advice, progress: Progress) -> Dataset:
    """Every item that can be suggested to one person, the best first."""
    best = advice.best(len(advice.guesses), progress=progress)
    rows = [(each.title, round(each.rating, 6), each.reason) for each in best]
    return Dataset.of((ITEM, GUESS, REASON), list(zip(*rows, strict=True)) or None)


def for_everyone(problem: Tastes, learnt: Learnt, progress: Progress) -> Dataset:
    people, rows = problem.ratings.people, []
    for person, name in enumerate(people):
        progress(person / len(people))
        best = Advice(problem, learnt, person).best(EACH)
        rows += [(name, each.title, round(each.rating, 6), each.reason) for each in best]
    return Dataset.of((PERSON, ITEM, GUESS, REASON), list(zip(*rows, strict=True)) or None)
