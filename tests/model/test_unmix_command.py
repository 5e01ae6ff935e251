import json
from pathlib import Path

import numpy as np
import pytest
import soundfile
from scipy import signal

from model.cli import main
from model.files import document, sound
from model.labs.cocktail import recordings, samples
from tests.model.sounds import RATE, decibels, shares, speech, tone

NEAR = np.array([[0.6, 0.3], [0.35, 0.55]])


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def voices():
    return speech() / 32768


def save(name, channels, rate=RATE, **how):
    soundfile.write(name, np.transpose(channels), rate, **how)
    return name


def separated(capsys, *files):
    assert main(["unmix", *files, "--out", "new/out", "--json"]) == 0
    facts = json.loads(capsys.readouterr().out)
    assert facts["status"] == "converged"
    return facts, np.array([soundfile.read(f"new/out/source-{i}.wav")[0] for i in (1, 2)])


def refusal(capsys, *files, out="out"):
    assert main(["unmix", *files, "--out", out]) == 1
    printed = capsys.readouterr()
    assert not printed.out and printed.err.count("\n") == 1
    return printed.err


@pytest.mark.parametrize(
    ("name", "subtype", "gain"),
    [
        ("a.wav", "PCM_16", 1),
        ("a.wav", "PCM_U8", 1),
        ("a.wav", "PCM_24", 0.002),
        ("a.wav", "FLOAT", 30_000),
        ("é 声.flac", None, 1),
        ("a.ogg", None, 1),
        ("a.mp3", None, 1),
    ],
)
def test_a_mixture_in_any_format_comes_apart(capsys, voices, name, subtype, gain):
    facts, outputs = separated(capsys, save(name, gain * NEAR @ voices, subtype=subtype))
    assert facts["separation"] is None and facts["rate"] == RATE
    assert decibels(outputs, voices) > 25
    assert np.abs(outputs).max(axis=1) == pytest.approx(0.9, abs=0.001)


@pytest.mark.parametrize("order", [[0, 1], [1, 0]])
def test_source_1_is_the_voice_nearer_microphone_1(capsys, voices, order):
    _, outputs = separated(capsys, save("a.wav", NEAR @ voices[order]))
    assert shares(outputs, voices).argmax(axis=1).tolist() == order


def test_recordings_of_unequal_length_and_rate_are_mixed_and_lose_nothing(capsys, voices):
    voices[1, 3 * RATE :] = 0
    low = signal.resample_poly(voices[1, : 3 * RATE], 320, 441) / 20
    facts, outputs = separated(
        capsys, save("a.flac", [voices[0], voices[0]]), save("b.wav", low, 16_000)
    )
    assert outputs.shape == voices.shape and min(facts["separation"]) > 30
    assert all(abs(np.corrcoef(o, v)[0, 1]) > 0.98 for o, v in zip(outputs, voices, strict=True))


@pytest.mark.parametrize(("rate", "higher"), [(8000, 44_100), (44_100, 48_000), (11_127, 22_050)])
def test_resampling_keeps_pitch_and_timing(rate, higher):
    save("a.wav", tone(440, rate, rate) / 2, rate)
    save("b.wav", tone(97, 10, higher).repeat(99) / 2, higher)
    x = recordings.of(
        [sound.read(Path(name)) for name in ("a.wav", "b.wav")], "voices"
    ).table.values[0]
    assert np.corrcoef(x, tone(440, higher, higher))[0, 1] > 0.9999


def test_two_files_that_share_their_sound_are_the_microphones(capsys, voices):
    left, right = NEAR @ voices
    facts, outputs = separated(capsys, save("l.wav", left), save("r.wav", right[:-5000]))
    assert facts["separation"] is None and decibels(outputs, voices[:, :-5000]) > 35


TURNED = np.array([[0.4, 0.4], [0.4, -0.4]])
"""Microphones that hear equally loud voices so do not correlate at all."""


@pytest.mark.parametrize(("mixing", "role"), [(TURNED, "microphones"), (np.eye(2), "voices")])
def test_the_command_says_what_it_took_two_files_for(capsys, voices, mixing, role):
    left, right = mixing @ voices
    assert main(["unmix", save("l.wav", left), save("r.wav", right), "--out", "out"]) == 0
    assert f"Assumed {role}, " in capsys.readouterr().out
    facts, outputs = separated(capsys, "l.wav", "r.wav")
    assert facts["taken_as"] == role and decibels(outputs, voices) > 35


@pytest.mark.parametrize("role", ["voices", "microphones"])
def test_a_perfect_separation_of_microphones_is_never_scored(capsys, voices, role):
    left, right = TURNED @ voices
    facts, outputs = separated(capsys, save("l.wav", left), save("r.wav", right), "--as", role)
    assert facts["taken_as"] == role and facts["separation"] is None
    assert decibels(outputs, voices) > 35 and bool(facts["warning"]) == (role == "voices")


def test_two_files_that_could_be_either_are_refused(capsys, voices):
    left, right = np.array([[1, 0.06], [-0.06, 1]]) @ voices / 2
    assert "--as voices or --as microphones" in refusal(
        capsys, save("l.wav", left), save("r.wav", right)
    )
    assert "for two recordings" in refusal(capsys, "l.wav", "--as", "voices")


def test_one_wild_sample_is_silenced_with_a_note(capsys, voices):
    mixture = NEAR @ voices
    mixture[0, 5000] = 1e9
    _, outputs = separated(capsys, save("a.wav", mixture, subtype="FLOAT"))
    assert decibels(outputs, voices) > 35
    assert "Silenced 1 sample" in recordings.of([sound.read(Path("a.wav"))]).note


def test_a_document_needs_no_recordings(capsys, voices):
    document.save("party.descent", samples.two_voices())
    facts, outputs = separated(capsys, "party.descent")
    assert min(facts["separation"]) == pytest.approx(decibels(outputs, voices), abs=0.5)


@pytest.mark.parametrize(
    ("channels", "cause"),
    [
        ([tone(300)], "has 1 channel"),
        ([tone(300)] * 3, "has 3 channels"),
        ([tone(300)] * 2, "same sound"),
        (np.zeros((2, RATE)), "“a.wav” is silent"),
        ([tone(300), tone(4000) / 32768], "right channel of “a.wav” is silent"),
        (np.random.default_rng(0).normal(0, 0.1, (2, RATE)), "like noise"),
        (np.zeros((2, 0)), "holds no sound"),
        ([[0, np.nan], [1, 0]], "not numbers"),
    ],
)
def test_what_cannot_work_is_refused_and_writes_nothing(capsys, channels, cause):
    assert cause in refusal(capsys, save("a.wav", channels, subtype="FLOAT"))
    assert not Path("out").exists()


@pytest.mark.parametrize("name", ["a.wav", "a.raw"])
def test_a_file_that_is_not_sound_is_refused(capsys, name):
    Path(name).write_text("size,price\n1,2\n")
    assert "not a WAV" in refusal(capsys, name)


def test_a_streamed_flac_is_not_called_too_long(capsys, voices):
    flac = bytearray(Path(save("a.flac", voices)).read_bytes())
    flac[22:26] = bytes(4)  # The count of samples, which an encoder in a pipe cannot fill in.
    Path("a.flac").write_bytes(flac)
    assert "does not state its length" in refusal(capsys, "a.flac")


def test_one_voice_panned_in_an_mp3_comes_with_a_warning(capsys, voices):
    facts, _ = separated(capsys, save("a.mp3", np.outer([0.8, 0.3], voices[0])))
    assert "nearly the same" in facts["warning"]


def test_the_limit_on_length_is_stated(capsys, monkeypatch):
    monkeypatch.setattr(sound, "MOST_POINTS", 70_000)
    assert "1 min 10 s" in refusal(capsys, save("a.wav", np.zeros((2, 70_001)), 1000))
    slow, fast = save("a.wav", tone(30, 9000), 1000), save("b.wav", tone(300), 8000)
    assert "“a.wav” is too long" in refusal(capsys, slow, fast)


def test_no_recording_or_result_is_lost(capsys, voices):
    before = Path(save("source-1.wav", NEAR @ voices)).read_bytes()
    assert "would replace" in refusal(capsys, "source-1.wav", out=".")
    assert "a file has that name" in refusal(capsys, "source-1.wav", out="source-1.wav")
    Path("source-2.wav").mkdir()
    assert "could not be saved" in refusal(capsys, save("a.wav", NEAR @ voices), out=".")
    assert Path("source-1.wav").read_bytes() == before


@pytest.mark.parametrize("name", ["a.wav", "a.aiff", "a.mp3"])
def test_a_sound_that_is_cut_short_is_read_with_a_warning(voices, name):
    path = Path(save(name, NEAR @ voices))
    assert "cut short" not in recordings.of([sound.read(path)]).note
    path.write_bytes(path.read_bytes()[: path.stat().st_size // 2])
    assert f"“{name}” is cut short" in recordings.of([sound.read(path)]).note


def test_a_given_start_is_used_unless_it_gives_one_sound_twice(capsys, voices):
    mix = save("mix.wav", NEAR @ voices)
    assert separated(capsys, mix, "--start", "-10", "80")[0]["start"] == [-10, 80]
    assert "different lines" in refusal(capsys, mix, "--start", "20", "200")
