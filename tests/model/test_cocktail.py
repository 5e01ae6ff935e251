from dataclasses import asdict, replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import optimize, signal, stats
from sklearn.decomposition import FastICA

from model.descent.optimisers import METHODS
from model.errors import Refusal
from model.files import document
from model.labs.cocktail import room, samples
from model.labs.cocktail.party import MOST_STUDIED, PartySettings
from model.labs.cocktail.spec import build
from model.running.status import State
from tests.model.lines import run, status, theta
from tests.model.sounds import RATE, decibels, heard, mixing, speech, tone, unmix
from tests.plain import points_in

NEAR = np.array([[1, 0.6], [0.5, 1]])


def sample(make, **changes):
    content = make()
    chosen = document.read_settings(PartySettings, content.settings | changes)
    return build(content.table, chosen)


def test_speech_comes_apart_as_well_as_by_fastica():
    rng = np.random.default_rng(1)
    ours, theirs = [], []
    for seed in range(12):
        sources = np.array([np.roll(voice, rng.integers(100_000)) for voice in speech()])
        mixture = mixing(rng) @ sources
        ours.append(decibels(heard(run(unmix(mixture, seed=seed))), sources))
        peer = FastICA(2, random_state=seed).fit_transform(mixture.T)
        theirs.append(decibels(peer.T, sources))
    assert min(ours) >= 25 and np.median(ours) >= np.median(theirs) - 3


SOURCES = {
    "sine": lambda rng: tone(rng.uniform(300, 320)),
    "square": lambda rng: np.sign(tone(rng.uniform(170, 180))),
    "uniform": lambda rng: rng.uniform(size=RATE),
    "laplace": lambda rng: rng.laplace(size=RATE),
}


@settings(max_examples=25)
@given(st.permutations(list(SOURCES)), st.integers(0, 1000), st.sampled_from([1e-3, 1, 1e100]))
def test_peaked_and_flat_sources_come_apart_in_any_units(names, seed, unit):
    rng = np.random.default_rng(seed)
    sources = np.array([stats.zscore(SOURCES[name](rng)) for name in names[:2]])
    stepper = run(unmix(unit * (mixing(rng) @ sources + 3), seed=seed), 2000)
    assert status(stepper).state is State.CONVERGED
    assert decibels(heard(stepper) / unit - heard(stepper).mean() / unit, sources) >= 25


def test_the_cost_is_minus_the_log_likelihood_above_its_least():
    mixture = NEAR @ np.array([tone(301), np.random.default_rng(0).uniform(-1, 1, RATE)])
    centred = mixture - mixture.mean(axis=1, keepdims=True)

    def unlikelihood(degrees):
        rows = np.column_stack([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])
        each = [
            stats.gennorm(4, scale=(4 * np.mean(s**4)) ** 0.25).logpdf(s) for s in rows @ centred
        ]
        return -np.mean(each, axis=1).sum() - np.log(abs(np.linalg.det(rows)))

    stepper = run(unmix(mixture, start=[5, 80]))
    least = optimize.minimize(unlikelihood, theta(stepper) + 1, method="Nelder-Mead")
    assert theta(stepper) == pytest.approx(least.x, abs=0.01)
    assert stepper.record.costs[0] == pytest.approx(unlikelihood([5, 80]) - least.fun, abs=1e-4)


def test_the_gradient_is_the_slope_of_the_cost_and_batches_average_to_it():
    cost = unmix(NEAR @ speech()[:, :100_000]).objective
    at, nudges = np.array([0.3, 1.2]), 1e-6 * np.eye(2)
    slopes = (cost.measure(at + nudges)[0] - cost.measure(at - nudges)[0]) / 2e-6
    assert cost.gradient(at) == pytest.approx(slopes, abs=1e-6)
    batches = [cost.gradient_over(rows, at) for rows in np.arange(100_000).reshape(10, -1)]
    assert np.mean(batches, axis=0) == pytest.approx(slopes, abs=1e-6)


@pytest.mark.parametrize("make", [samples.two_voices, samples.two_waves, samples.voice_and_whistle])
def test_a_sample_comes_apart_at_a_pace_that_can_be_watched(make):
    problem = sample(make)
    stepper = run(problem)
    scores = problem.decibels(problem.positions(stepper.record.states)).min(axis=1)
    assert scores[0] < 6 and scores[5] < 20 and 60 < stepper.taken < 300
    assert (np.diff(stepper.record.costs) <= 0).all()
    measured = decibels(heard(stepper), np.array(problem.party.points.columns))
    assert measured > 35 and scores[-1] == pytest.approx(measured, abs=0.1)
    assert f"at least {int(scores[-1])} dB" in status(stepper).sentence


@pytest.mark.parametrize("method", METHODS)
def test_every_method_separates_the_voices(method):
    stepper = run(sample(samples.two_voices, method=method, batch_size=64), 600)
    assert decibels(heard(stepper), speech()) > 20


@pytest.mark.parametrize(
    ("alpha", "state"), [(1e-6, State.CRAWLING), (2, State.OVERSHOOTING), (1e308, State.DIVERGED)]
)
def test_a_bad_rate_is_explained_and_mended(alpha, state):
    said = status(run(sample(samples.two_voices, alpha=alpha), 200))
    assert said.state is state
    mended = run(sample(samples.two_voices, **said.fix.changes), 2000)
    assert mended.ending is State.CONVERGED


def test_moving_a_microphone_goes_on_from_the_outputs_on_screen():
    before = theta(run(unmix(speech(), mixed=False)))
    stepper = run(unmix(speech(), before, mixed=False, microphones=((1, 2), (4, 1))))
    assert stepper.problem.positions(stepper.record.states[0]) == pytest.approx(before)
    assert decibels(heard(stepper), speech()) > 35


@pytest.mark.parametrize("start", [[10, 10], [10, 190], [1, 2, 3], [1e300, 0]])
def test_an_unusable_start_is_replaced(start):
    assert decibels(heard(run(unmix(NEAR @ speech(), start))), speech()) > 35


def test_a_long_sound_is_learnt_from_a_part_of_it():
    sources = np.tile(speech(), 5)
    stepper = run(unmix(NEAR @ sources))
    assert stepper.problem.objective.m == MOST_STUDIED < sources.shape[1]
    assert decibels(heard(stepper), sources) > 35


def test_loudness_falls_with_distance():
    gains = room.mixing([(0, 0), (1.2, 0)], [(0, 0), (0, 0)])
    assert gains == pytest.approx(np.array([[1, 5 / 13], [1, 5 / 13]]))


@pytest.mark.parametrize(
    ("places", "cause"),
    [
        ({"microphones": ((2, 1), (2, 1))}, "microphones are in the same place"),
        ({"speakers": ((2, 3), (2, 3))}, "speakers are in the same place"),
        ({"microphones": ((3, 1), (3, 2))}, "same proportion"),
        ({"microphones": ((7, 1), (3, 2))}, "inside the room"),
        ({"rate": 0}, "sample rate"),
    ],
)
def test_a_room_that_cannot_work_says_why(places, cause):
    with pytest.raises(Refusal, match=cause):
        sample(samples.two_waves, **places)


@pytest.mark.parametrize(
    ("tracks", "cause"),
    [
        ([[], []], "no sound yet"),
        ([tone(300, 50), tone(410, 50)], "too short"),
        ([tone(300), np.full(RATE, 0.1)], "silent"),
        ([tone(300), -0.3 * tone(300)], "same sound"),
    ],
)
def test_sound_that_cannot_work_says_why(tracks, cause):
    with pytest.raises(Refusal, match=cause):
        unmix(tracks)


@pytest.mark.parametrize("memory", [0, 0.9, 0.995])
@pytest.mark.parametrize("seed", range(4))
def test_noise_of_any_colour_is_refused(memory, seed):
    noise = signal.lfilter([1], [1, -memory], np.random.default_rng(seed).normal(size=(2, RATE)))
    with pytest.raises(Refusal, match="like noise"):
        unmix(NEAR @ noise)


def test_the_hisses_are_refused_but_a_voice_comes_out_of_one():
    with pytest.raises(Refusal, match="like noise"):
        sample(samples.two_hisses)
    sources = np.array([speech()[0], np.random.default_rng(0).normal(0, 3000, speech().shape[1])])
    assert decibels(heard(run(unmix(NEAR @ sources))), sources) > 25


@pytest.mark.parametrize("delay", [1, 8, 100])
def test_delay_between_the_microphones_is_pointed_out(delay):
    mixture = speech() + 0.6 * np.roll(speech()[::-1], delay, axis=1)
    try:
        said = status(run(unmix(mixture))).sentence
    except Refusal as refusal:
        said = str(refusal)
    assert "delay and echo" in said
    assert "delay" not in status(run(unmix(NEAR @ speech()))).sentence


def test_a_document_holds_the_whole_party(tmp_path):
    chosen = PartySettings(microphones=((1.25, 0.5), (5, 2)))
    content = replace(samples.two_voices(), settings=asdict(chosen))
    document.save(path := tmp_path / "party.descent", content)
    loaded = document.load(path)
    assert points_in(loaded) == points_in(content) and path.stat().st_size < 20 * len(
        points_in(content)
    )
    assert document.read_settings(PartySettings, loaded.settings) == chosen
