"""Each claim of the cocktail party's status, on awkward sounds, against the true sources."""

import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from scipy import stats
from sklearn.decomposition import FastICA

from model.descent.optimisers import METHODS
from model.errors import Refusal
from model.files.sound import Sound
from model.labs.cocktail import recordings
from model.labs.cocktail.party import PartySettings
from model.labs.cocktail.spec import build
from model.running.status import State
from tests.model.awkward_tables import claim, seeds
from tests.model.lines import run, status, status_at
from tests.model.sounds import RATE, decibels, mixing, speech, tone
from tests.plain import PLAIN as PLAIN_AXES
from tests.plain import table_of

STEPS = 800
SOURCES = {
    "woman": lambda rng, m: np.roll(speech()[0], -rng.integers(10_000, 60_000))[:m],
    "man": lambda rng, m: np.roll(speech()[1], -rng.integers(10_000, 60_000))[:m],
    "sine": lambda rng, m: tone(rng.uniform(300, 320), m),
    "square": lambda rng, m: np.sign(tone(rng.uniform(170, 180), m)),
    "whole numbers": lambda rng, m: rng.integers(-2, 3, m),
    "laplace": lambda rng, m: rng.laplace(size=m),
    "lopsided": lambda rng, m: rng.exponential(size=m),
    "hiss": lambda rng, m: rng.normal(size=m),
}


def draw(seed):
    """The true sources, two files made of them, what the files are, and what the user says."""
    rng = np.random.default_rng(seed)
    m = rng.choice([3000, 20_000, 40_000])
    names = rng.choice(list(SOURCES), 2, replace=False)
    sources = np.array([stats.zscore(SOURCES[name](rng, m) * 1.0) for name in names])
    truth = str(rng.choice(["voices", "microphones"]))
    turn = rng.uniform(0.3, 1.2)
    uncorrelated = np.array([[np.cos(turn), np.sin(turn)], [-np.sin(turn), np.cos(turn)]])
    matrix = np.eye(2) if truth == "voices" else uncorrelated if seed % 2 else mixing(rng)
    tracks = matrix @ sources * rng.choice([0.1, 0.1, 0.003, 1e4], (2, 1))
    tracks += rng.choice([0, 0, 0.5, 1e6], (2, 1))
    if rng.random() < 0.3:
        tracks[rng.integers(2), rng.integers(m, size=rng.integers(1, 4))] = rng.choice([-1e7, 1e12])
    files = [Sound(Path(f"{n}.wav"), RATE, tracks[n : n + 1]) for n in (0, 1)]
    settings = PartySettings(
        method=str(rng.choice(["batch", "batch", *METHODS])),
        alpha=[None, None, None, 1e-6, 0.3, 30][rng.integers(6)],
        batch_size=256,
    )
    return sources, files, matrix, "voices" if rng.random() < 0.15 else truth, settings


def parts_disagree(tracks):
    """Whether scikit-learn, given a 32nd of the sound, can leave a tenth of the other output."""
    with warnings.catch_warnings(action="ignore"):
        whole = FastICA(2, random_state=0).fit_transform(tracks.T)
        fits = (FastICA(2, random_state=0).fit(part) for part in np.array_split(whole, 32))
        return any(decibels(fit.transform(whole).T, whole.T) < 20 for fit in fits)


def check(unmix, sources, record, ending):
    said, party, costs = status_at(unmix, record, ending), unmix.party, record.costs
    blends = party.outputs(unmix.positions(record.states[-1]))
    outputs = np.array([party.sound(blend) for blend in blends])
    tracks = np.array(party.points.columns)
    lead, true_lead = decibels(outputs, tracks), decibels(outputs, sources)

    def leading(claimed):
        """The score is against the files, so it must not shame an output that is clean."""
        return min(lead, 100) >= claimed - 0.01 and (claimed >= 10 or true_lead < 25)

    def at_the_least():
        rivals = [
            run(
                build(
                    table_of(party.points, PLAIN_AXES), replace(party.settings, **PLAIN), None, seed
                ),
                STEPS,
            )
            for seed in (1, 2)
        ]
        return costs[-1] <= min(rival.record.costs[-1] for rival in rivals) + 1e-3

    def never_settles(_):
        return run(unmix, STEPS).ending is not State.CONVERGED

    def changed(verb, percent):
        change = 100 * (costs[-1] / costs[-2] - 1) * (1 if verb == "rose" else -1)
        return percent == pytest.approx(change, rel=0.06)

    def slow(*_):
        later = run(unmix, int(record.steps[-1]) + STEPS)
        return later.ending is not State.CONVERGED

    def turns_back(*_):
        moves = np.diff(unmix.thetas(record.states[-12:]), axis=0)
        return ((moves[1:] * moves[:-1]).sum(axis=1) < 0).any()

    def swings(*_):
        moves = np.diff(unmix.thetas(record.states[record.size // 2 :]), axis=0)
        return np.abs(moves.sum(axis=0)).sum() < 0.5 * np.abs(moves).sum()

    sentence = said.sentence
    if sentence.endswith(" The voices are still mixed."):
        assert lead < 1.01 and true_lead < 25, sentence
        sentence = sentence.removesuffix(" The voices are still mixed.")
    if ". Each output" in sentence:
        sentence, score = sentence.split(". Each output")
        claim(score, {" has its own sound at least # dB above the other.": leading})
        sentence += "."
    best = "This is the best unmixing, but"
    checks = {
        "Each output has its own sound at least # dB above the other.": (
            lambda claimed: leading(claimed) and at_the_least()
        ),
        "The outputs are as independent as they can be.": lambda: true_lead > 15 and at_the_least(),
        f"{best} the two recordings seem to share their sound, so it cannot be scored.": (
            lambda: decibels(tracks, sources) < 30 and at_the_least()
        ),
        f"{best} the two recordings have sound in common, so they are not independent.": (
            lambda: decibels(tracks, sources) < 30 and at_the_least()
        ),
        f"{best} the outputs still share sound, as a real room's delay and echo make them do.": (
            lambda: true_lead < 25 and at_the_least()
        ),
        f"{best} the channels are nearly the same, so one output may be only noise.": (
            lambda: abs(np.corrcoef(tracks)[0, 1]) > 0.99 and at_the_least()
        ),
        f"{best} parts of the sound disagree about it, so it may not be clean.": (
            lambda: parts_disagree(tracks) and at_the_least()
        ),
        "Descent has come to rest in a dip that is not the lowest one.": lambda: not at_the_least(),
        "α = # is so large that the unmixing can never settle.": never_settles,
        "Descent starts from here, and each step aims to lower the cost.": (
            lambda: record.size == 1
        ),
        "The cost (fell|rose) #% in the last step.": changed,
        "The cost rose to # times its size in the last step.": (
            lambda times: times == pytest.approx(costs[-1] / costs[-2], rel=0.06)
        ),
        "The cost has almost stopped falling, and only the last digits still change.": (
            lambda: costs[-1] < 1e-3
        ),
        "The cost barely changed in the last step, but this is not yet the minimum.": (
            lambda: costs[-1] == pytest.approx(costs[-2], rel=1e-3) and costs[-1] > 0
        ),
        "α = # makes the steps tiny. At this pace, thousands of steps or more remain.": slow,
        "The unmixing moves very slowly. At this pace, thousands of steps or more remain.": slow,
        "α = # is too large: steps overshoot, so the cost swings up and down.": (
            lambda _: turns_back() and (np.diff(costs[-13:]) > 0).any()
        ),
        "α = # is so large that each step jumps past the minimum and back.": turns_back,
        "α = # is so large that the unmixing swings from side to side.": swings,
        "(Each step sees only some points|The steps are too long), so the unmixing keeps shaking; "
        "a smaller α calms it.": swings,
    }
    claim(sentence, checks)
    return said


PLAIN = {"method": "batch", "alpha": None}


@pytest.mark.parametrize("seed", seeds(20))
def test_every_claim_is_true_and_every_fix_helps(seed):
    sources, files, matrix, role, settings = draw(seed)
    purity = decibels(matrix @ sources + 1e-9 * sources[::-1], sources)
    likely = recordings.likely_role(files)
    assert likely != ("microphones" if purity > 30 else "voices" if purity < 12 else "")
    content = recordings.of(files, role)
    settings = replace(settings, mixed=role == "microphones")
    try:
        unmix = build(content.table, settings, None, seed)
    except Refusal as refusal:
        cannot = "These sounds cannot be separated:"
        checks = {
            f"{cannot} they are too like noise, and every mixture of two bell curves is a bell "
            "curve.": lambda: np.abs(stats.kurtosis(sources, axis=1)).max() < 1,
            f"{cannot} their parts disagree, as with short or noisy sound, or a room's delay "
            "and echo.": lambda: parts_disagree(np.array(content.table.values)),
        }
        claim(str(refusal), checks)
        return
    stepper = run(unmix, STEPS)
    for step in {0, 1, 5, 40, 200, stepper.taken - 1}:
        if 0 <= step < stepper.taken:
            check(unmix, sources, stepper.record.until(step), None)
    said = check(unmix, sources, stepper.record, stepper.ending)
    if said.fix:
        here = unmix.positions(stepper.record.states[-1]) if said.fix.changes else None
        changed = replace(settings, **said.fix.changes)
        mended = run(build(content.table, changed, here, seed + 1), STEPS)
        if "mixed" in said.fix.changes:
            assert "cannot be scored" not in status(mended).sentence
        else:
            calmer = mended.record.costs[-50:].mean() < stepper.record.costs[-50:].mean()
            assert calmer or status(mended).state is State.CONVERGED
