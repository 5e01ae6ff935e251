"""Every sentence about a grouping, checked on dense arrays."""

import os
import re
from collections import Counter
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest

from model.errors import Refusal
from model.labs.news import explain, k_piles, lecture
from model.labs.news.settings import NewsSettings, table_of
from model.labs.news.spec import SPEC, build
from model.labs.news.steps import Did
from model.labs.news.story import Comparison
from model.running.status import Mendable, State
from model.running.stepper import Stepper
from tests.model.test_news import dense

FIRST, LAST = map(int, os.environ.get("DESCENT_LAB_CLAIMS", "0-24").split("-"))
NUMBER = r"(\d[\d,]*(?:\.\d+)?)"


def drawn(seed):
    chance = np.random.default_rng(seed)
    words = ["the", "", *(f"w{i}x" for i in range(chance.choice([3, 30, 200])))]

    def texts(count):
        return [" ".join(chance.choice(words, chance.integers(6))) for _ in range(count)]

    table = table_of(texts(chance.choice([0, 1, 2, 12, 50, 270])))
    table += table_of(texts(chance.integers(4)), typed=True)
    method = ["likeness", "likeness", "k-means"][seed % 3]
    least, k = float(chance.choice([0.05, 0.2, 0.5])), int(chance.choice([1, 2, 6]))
    return table, NewsSettings(method=method, likeness=least, k=k)


class Scene:
    def __init__(self, grouping, place):
        self.grouping, self.x = grouping, dense(grouping.x)
        self.step, self.before = grouping.steps[place], grouping.steps[max(place - 1, 0)]
        self.now, self.then = self.step.pile, self.before.pile
        self.more = len({*self.now} - {-1}) - len({*self.then} - {-1})

    def centres(self, without=-1):
        if self.step.centres is not None:
            return dict(enumerate(dense(k_piles.unpacked(self.step.centres, self.grouping.x))))
        pile = np.where(np.arange(len(self.now)) == without, -1, self.now)
        return {p: lecture.centre(self.x[: len(pile)][pile == p]) for p in {*pile} - {-1}}

    def cost(self):
        centres = self.centres()
        alike = sum(self.x[i] @ centres[p] for i, p in enumerate(self.now) if p >= 0)
        return 1 - alike / len(self.x)

    def at_nearest(self):
        alike = self.x[: len(self.now)] @ np.array([*self.centres().values()]).T
        own = np.where(self.now < 0, 0, alike[np.arange(len(alike)), self.now])
        return np.allclose(own, alike.max(axis=1))

    def is_title(self, title):
        strengths = (self.x[: len(self.now)][self.now == self.now[-1]] ** 2).sum(axis=0)
        named = [strengths[self.grouping.words.names.index(word)] for word in title.split(" · ")]
        return np.allclose(named, np.sort(strengths)[::-1][: len(named)])

    def moved(self, count):
        return (self.now != self.then).sum() == (count or 0)


WHO = r"(?:Your headline|Headline [\d,]+)"
SOME = rf"(?:no|{NUMBER}) headlines?"
CLAIMS = {
    r"The headlines wait.*": lambda s: not len(s.now),
    r"Each centre starts as one of the headlines\.": lambda s: all(
        np.isclose(s.x @ centre, 1).any() for centre in s.centres().values()
    ),
    r"Each centre moved to the mean of its headlines\.": lambda s: all(
        np.corrcoef([*centre, 0], [*s.x[: len(s.now)][s.now == p].sum(axis=0), 0])[0, 1] > 0.9
        for p, centre in s.centres().items()
        if p in s.now
    ),
    r"Each headline that shares a word with a centre joined.*": Scene.at_nearest,
    rf"With the new centres, {SOME} changed pile\.": lambda s, n: s.moved(n) and s.at_nearest(),
    rf"On a second look, {SOME} moved to a pile that is more alike\.": Scene.moved,
    rf"{NUMBER} headlines arrived, and started {NUMBER} piles?\.": lambda s, n, more: (
        (len(s.now) - len(s.then), s.more) == (n, more)
    ),
    rf"{WHO} has no word that counts, so it was not placed\.": lambda s: (
        s.now[-1] < 0 and not s.x[len(s.then)].any()
    ),
    rf"{WHO} shares no word with any centre, so it was not placed\.": lambda s: (
        s.now[-1] < 0 and not any(s.x[len(s.then)] @ centre for centre in s.centres().values())
    ),
    r"It found no story, because no two headlines share a word that counts\.": lambda s: (
        not s.x.any()
    ),
    rf"{WHO} was not enough like any pile, so it started a new one\.": lambda s: (
        s.now[-1] not in s.then
        and all(
            s.x[len(s.then)] @ centre < s.grouping.settings.likeness + 1e-9
            for centre in s.centres(len(s.then)).values()
        )
    ),
    rf"{WHO} joined “(.+)”\.": Scene.is_title,
    rf"Piles that are alike were put together, which leaves {NUMBER} fewer\.": lambda s, n: (
        -s.more == n > 0
    ),
    rf"It sorted {NUMBER} headlines? into {NUMBER} stor(?:y|ies), from their words alone\."
    rf"(?: {NUMBER} headlines? could not be placed\.)?": lambda s, m, k, left: (
        (len({*s.now} - {-1}), (s.now >= 0).sum(), (s.now < 0).sum()) == (k, m, left or 0)
    ),
}


def value(text):
    return float(text.replace(",", "")) if text and re.fullmatch(NUMBER, text) else text


@pytest.mark.parametrize("seed", range(FIRST, LAST))
def test_every_status_cost_and_reason_is_true(seed):
    try:
        grouping = build(*drawn(seed), seed=seed)
    except Mendable as refusal:
        table, settings = drawn(seed)
        mended = replace(settings, **refusal.status.fix.changes)
        grouping = build(table, mended, seed=seed)
        if mended.method == "k-means":
            with pytest.raises(Mendable, match=f"at most {mended.k} pile"):
                build(table, replace(mended, k=mended.k + 1), seed=seed)
    except Refusal as refusal:
        assert str(refusal).startswith("There are no headlines")
        return
    stepper = Stepper(grouping)
    stepper.finish(10_000)
    last = len(grouping.steps) - 1
    assert stepper.taken == last
    for place in sorted({*range(min(last, 12)), *range(max(last - 14, 0), last + 1)}):
        scene, record = Scene(grouping, place), stepper.record.until(place)
        status = SPEC.status(grouping, record, None)
        assert (status.state is State.FINISHED) == (place == last)
        assert record.costs[-1] == pytest.approx(scene.cost(), abs=1e-9)
        ((check, match),) = [
            (check, match)
            for claim, check in CLAIMS.items()
            if (match := re.fullmatch(claim, status.sentence))
        ]
        assert check(scene, *map(value, match.groups())), status.sentence
    for headline in range(0, len(scene.x), 1 + len(scene.x) // 15):
        check_reason(scene, last, headline)


def check_reason(scene, place, headline):
    grouping, x, pile = scene.grouping, scene.x[headline], scene.now[headline]
    found = Comparison.of(grouping, scene.step, headline)
    alike = Counter({p: x @ centre for p, centre in scene.centres(headline).items()})
    assert found.alike == pytest.approx(alike.pop(pile, 0))
    assert found.rival_alike == pytest.approx(max(alike.values(), default=0))

    reason = explain.why(grouping, place, headline)
    figures = [float(figure) for figure in re.findall(r"\d\.\d+", reason)]
    path = [(s.did, s.pile[headline]) for s in grouping.steps if s.read > headline]
    moves = [did for (_, old), (did, new) in pairwise(path) if old != new]
    if not figures:
        assert pile < 0 and x.any() == ("any centre" in reason)
    elif scene.step.centres is not None:
        assert figures[0] == pytest.approx(found.alike, abs=0.0101)
    elif moves:
        assert reason.startswith({Did.MERGE: "The pile", Did.LOOK: "On a second"}[moves[-1]])
    else:
        assert (figures[0] < figures[1]) == reason.startswith("It started this pile")
