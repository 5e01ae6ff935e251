"""All that the lab says: the status, why a headline is where it is, and the Maths page."""

import math

import numpy as np

from model.descent.worked_step import Section, figure
from model.display import decimal_mark, fixed, plural
from model.labs.news.feed import MOST_ROUNDS
from model.labs.news.k_piles import MOST_WORDS
from model.labs.news.problem import Grouping
from model.labs.news.steps import Did, Step
from model.labs.news.story import Story
from model.running.history import Record
from model.running.status import State, Status
from model.running.timeline import Moment

NO_WORDS = "It shares no word with another headline, apart from little ones such as “the”."
TOO_LATE = " Typed headlines are not counted."
NO_TYPED_WORDS = "It has no word that counts. Little ones such as “the” do not."


def headlines(count: int) -> str:
    return plural(count, "headline")


def stories(count: int) -> str:
    return "1 story" if count == 1 else f"{fixed(count, 0)} stories"


def hundredths(value: float) -> str:
    text = f"{value:z.2f}"
    return text if decimal_mark() == "point" else text.replace(".", ",")


def likeness(value: float) -> str:
    """Rounded down, so that one just short of the least likeness never looks equal to it."""
    if 0 < value < 0.1:
        return fixed(max(math.floor(value * 1000 + 1e-9), 1) / 1000, 3)
    return hundredths(math.floor(value * 100 + 1e-9) / 100)


def status(grouping: Grouping, record: Record, ending: State | None) -> Status:
    place = int(record.states[-1, 0])
    step, before = grouping.steps[place], grouping.steps[max(place - 1, 0)]
    if not grouping.is_last(place):
        return Status(State.SORTING, _describe(grouping, before, step))
    if step.read > grouping.given:
        return Status(State.FINISHED, _describe(grouping, before, step))
    return Status(State.FINISHED, outcome(step), falls_short=not len(step.stories()))


def outcome(step: Step) -> str:
    left = int(np.count_nonzero(step.pile < 0))
    if left == step.read:
        return "It found no story, because no two headlines share a word that counts."
    sentence = f"It sorted {headlines(step.read - left)} into {stories(len(step.stories()))}"
    rest = f" {headlines(left)} could not be placed." if left else ""
    return f"{sentence}, from their words alone.{rest}"


def _describe(grouping: Grouping, before: Step, step: Step) -> str:
    if step.did is Did.WAIT:
        if step.centres is None:
            return "The headlines wait in a random order, with no labels."
        return "Each centre starts as one of the headlines."
    if step.did is Did.MOVE:
        return "Each centre moved to the mean of its headlines."
    if step.did is Did.ASSIGN and before.did is Did.WAIT:
        return "Each headline that shares a word with a centre joined the one most like it."
    more = len(step.stories()) - len(before.stories())
    if step.did is Did.ARRIVE and step.read > before.read + 1:
        return f"{headlines(step.read - before.read)} arrived, and started {plural(more, 'pile')}."
    if step.did is Did.ARRIVE:
        who = "Your headline" if step.read > grouping.given else f"Headline {fixed(step.read, 0)}"
        if (pile := int(step.pile[-1])) < 0:
            return f"{who} {_lack(grouping, step.read - 1)}, so it was not placed."
        if more > 0 and step.centres is None:
            return f"{who} was not enough like any pile, so it started a new one."
        return f"{who} joined {_titled(grouping, step, pile)}."
    if step.did is Did.MERGE:
        return f"Piles that are alike were put together, which leaves {fixed(-more, 0)} fewer."
    moved = int(np.count_nonzero(step.pile != before.pile))
    who = headlines(moved) if moved else "no headline"
    if step.did is Did.LOOK:
        return f"On a second look, {who} moved to a pile that is more alike."
    return f"With the new centres, {who} changed pile."


def _lack(grouping: Grouping, headline: int) -> str:
    worded = len(grouping.x.row(headline)[0])
    return "shares no word with any centre" if worded else "has no word that counts"


def _titled(grouping: Grouping, step: Step, pile: int) -> str:
    return f"“{Story.of(grouping, step.members(pile)).title}”"


def why(grouping: Grouping, place: int, headline: int) -> str:
    """What last decided where a headline is, at the step that has this place."""
    step, least = grouping.steps[place], likeness(grouping.settings.likeness)
    if headline >= step.read:
        return "It has not arrived yet."
    pile, alike = int(step.pile[headline]), likeness(float(step.piles.alike[headline]))
    if not len(grouping.x.row(headline)[0]):
        if headline >= grouping.given:
            return NO_TYPED_WORDS
        return NO_WORDS + TOO_LATE * (grouping.given < len(grouping.rows))
    if step.centres is not None:
        if pile < 0:
            return "It shared no word with any centre, so it was not placed."
        return f"It joined the centre most like it, with a likeness of {alike}."
    while headline < (before := grouping.steps[place - 1]).read and before.pile[headline] == pile:
        place -= 1
    step = grouping.steps[place]
    if step.did is Did.MERGE:
        return f"The pile that it was in joined this one. Their likeness was {alike}."
    if step.did is Did.LOOK:
        return f"On a second look it moved here. This pile was more like it, at {alike}."
    if step.members(pile)[0] == headline:
        return f"It started this pile. Its best likeness was {alike}, and joining needs {least}."
    return f"It joined this pile with a likeness of {alike}. Joining needs {least}."


def sections(grouping: Grouping, moment: Moment) -> list[Section]:
    m, least = figure(grouping.given), figure(grouping.settings.likeness)
    if grouping.settings.method == "k-means":
        rules = [
            Section(
                "A pile’s centre",
                ["μ = Σ x over the pile, scaled to length 1"],
                remark=f"It keeps its {MOST_WORDS} strongest words.",
            ),
            Section(
                "k-means",
                remark="As in the Clusters lab, headlines join the nearest centre, and then the "
                "centres move. The distance is 1 − likeness.",
            ),
        ]
    else:
        rules = [
            Section(
                "A pile’s centre",
                ["μⱼ = √(mean of xⱼ² in the pile)"],
                remark="Its length is 1 too.",
            ),
            Section(
                "1. Arrive",
                [f"join if likeness ≥ {least}"],
                remark="A headline joins the pile most like it, or else starts a new one.",
            ),
            Section(
                "2. Put piles together",
                [f"join if likeness ≥ {least} + {figure(0.004)}·(size − 1)"],
                remark="A pile joins the pile most like it, if that is no smaller.",
            ),
            Section(
                "3. Second look",
                remark="A headline moves if another pile is more like it than the rest of its own. "
                f"2 and 3 are done up to {MOST_ROUNDS} times.",
            ),
        ]
    return [
        Section(
            "Words as numbers",
            ["xⱼ = 3 + ln [1 + m|1 + mⱼ]"],
            [f"m = {m}"],
            "mⱼ of the m headlines have word j, so a rare word counts for more. A word that the "
            "headline lacks is 0. The numbers are then scaled to length 1."
            + TOO_LATE
            * (grouping.given < len(grouping.rows)),
        ),
        Section(
            "Likeness", ["x · μ = Σ xⱼ μⱼ"], remark="It is 0 with no shared word, and at most 1."
        ),
        *rules,
        Section(
            "Cost",
            ["J = mean of (1 − likeness with its pile)"],
            [f"J = {figure(moment.cost)}"],
            "A headline in no pile counts as 1. More piles give a lower J, but not better stories.",
        ),
    ]
