from dataclasses import replace
from itertools import combinations

import numpy as np
import pytest
import soundfile
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

from gui.labs.cocktail import room
from gui.labs.cocktail.mixer import TRACKS
from gui.labs.cocktail.scatter import directions
from gui.widgets.layout import lay_out_now
from model.descent.optimisers import METHODS
from model.files.document import save
from tests.gui.cocktail import NEAR, arrive, gains, saved, wav
from tests.gui.user import LEFT, numbers, sample_titles
from tests.model.sounds import RATE, decibels, shares, speech, tone


@pytest.fixture
def guest(launch, monkeypatch):
    return arrive(launch, monkeypatch)


def outputs(user, folder):
    return np.array([saved(user, f"output {n}", folder / f"{n}.wav") for n in (1, 2)])


def test_it_opens_with_two_voices_that_come_apart(guest, tmp_path):
    assert guest.window.windowTitle().startswith("Two voices")
    guest.finish()
    measured = decibels(outputs(guest, tmp_path), speech())
    assert measured > 35 and numbers(guest.read("Separation")) == [pytest.approx(measured, abs=0.6)]
    assert "Converged" in guest.status and not guest.window.isWindowModified()
    assert any("delay and echo" in each.text() for each in guest.lab.findChildren(QLabel))


def test_an_output_is_saved_as_it_is_at_the_iteration_on_screen(guest, tmp_path):
    guest.finish()
    QTest.keyClick(guest.find("Timeline"), Qt.Key.Key_Home)
    guest.step(4)
    heard = outputs(guest, tmp_path)
    measured = decibels(heard, speech())
    assert measured < 20 and numbers(guest.read("Separation")) == [pytest.approx(measured, abs=0.6)]
    woman, man = shares(heard, speech())[0]
    caption = guest.find("Waveforms").caption(TRACKS[4])
    assert caption.startswith("Woman" if woman > man else "Man")
    assert numbers(caption) == [pytest.approx(abs(10 * np.log10(woman / man)), abs=0.6)]


def test_one_drag_sets_the_mixing_and_is_one_undo_step(guest, tmp_path):
    document = guest.lab.document
    before = document.settings
    guest.drag(before.microphones[0], (1.5, 1.5), (1, 1), (0.5, 2), plot=guest.find("Room"))
    assert document.settings.microphones[0] == pytest.approx((0.5, 2), abs=0.04)
    guest.will(path := tmp_path / "mixture.wav")
    guest.menu("File", "Export", "Mixture as WAV")
    found = np.linalg.lstsq(speech().T, soundfile.read(path)[0])[0].T
    wanted = gains(document.settings)
    assert found / found[0, 0] == pytest.approx(wanted / wanted[0, 0], rel=1e-3)

    arrows = directions(guest.finish().position)
    assert sorted(arrows[:, 1] / arrows[:, 0]) == pytest.approx(sorted(wanted[1] / wanted[0]), 0.02)
    guest.press("Undo")
    assert document.settings == before and not document.undo.canUndo()


def test_the_keyboard_moves_everything_as_far_as_the_walls(guest):
    room, before = guest.find("Room"), guest.lab.document.settings
    room.setFocus()
    for keys in ("Left", "Return", "Shift+Down", "Return", *["Shift+Up"] * 3):
        guest.keys(keys)
    after = guest.lab.document.settings
    moved = np.subtract(after.microphones, before.microphones)
    assert moved == pytest.approx(np.array([[-0.1, 0], [0, -0.5]]))
    assert after.speakers == ((1.5, 4), before.speakers[1])
    assert room.accessibleDescription().startswith("Voice 1 is 1.5 m across and 4 m up")


def test_microphones_in_one_place_are_explained_and_put_back(guest):
    guest.drag(*guest.lab.document.settings.microphones, plot=guest.find("Room"))
    guest.wait(lambda: "microphones are in the same place" in guest.status)
    assert guest.find("Hear microphone 1").isEnabled()
    assert not any(guest.find(name).isEnabled() for name in ("Hear output 1", "Save output 1"))
    guest.press("Put them back")
    guest.wait(lambda: guest.moment)
    guest.finish()
    assert numbers(guest.read("Separation"))[0] > 35


def test_every_sample_and_the_empty_lab_draw_in_every_view(guest):
    for name in [*sample_titles(guest.lab), None]:
        guest.sample(name) if name else guest.menu("File", "New")
        if name is None:
            assert "no sound yet" in guest.status
        elif "hisses" in name:
            assert "like noise" in guest.status
        else:
            guest.finish()
            assert numbers(guest.read("Separation"))[0] > 35
        assert guest.find("Close-up").isChecked() == ("waves" in str(name) or "hisses" in str(name))
        for view in ("Outputs", "dB", "Mics", "Close-up", "Whole"):
            guest.press(view)
            guest.window.grab()


@pytest.mark.parametrize("count", [1, 2, 299])
def test_a_tiny_or_silent_document_is_explained(guest, tmp_path, count):
    content = replace(
        guest.lab.document.spec.blank, table=guest.lab.document.table.holding(np.zeros((2, count)))
    )
    save(path := tmp_path / "tiny.descent", content)
    guest.open(path)
    assert ("silent" if count > 200 else "too short") in guest.status
    for view in ("Close-up", "Whole", "Hear voice 1"):
        guest.press(view)
        guest.window.grab()


def test_a_mixture_is_separated_and_reopens_without_its_file(guest, tmp_path):
    guest.open(path := wav(tmp_path / "talk.wav", NEAR @ speech()))
    assert "two microphones" in guest.read("Source of the data")
    assert not guest.find("Hear voice 1").isEnabled()
    guest.pause()
    stopped = guest.step(3)
    guest.save_as(kept := tmp_path / "talk.descent")
    path.unlink()
    guest.menu("File", "New")
    guest.open(kept)
    assert guest.moment.iteration == stopped.iteration
    assert guest.moment.position == pytest.approx(stopped.position)
    guest.finish()
    assert decibels(outputs(guest, tmp_path), speech()) > 35
    assert "dB" not in guest.read("Separation") + guest.status


@pytest.mark.filterwarnings("ignore:.*QDragEnterEvent:DeprecationWarning")
@pytest.mark.parametrize("way", ["open", "button", "drop"])
def test_two_recordings_of_unequal_length_and_rate_are_mixed(guest, tmp_path, way):
    first = wav(tmp_path / "&lt;talk.flac", speech()[0])
    second = wav(tmp_path / "hum.ogg", tone(300, 16_000, 8000), 8000)
    if way == "open":
        guest.open(first, "Choose a second recording", second, "Two voices")
        assert "one microphone is not enough" in guest.messages[-2]
    elif way == "button":
        guest.will(first, second, "Two voices")
        guest.press("Mix two recordings…")
    else:
        guest.will("Two voices")
        data = QMimeData()
        data.setUrls([QUrl.fromLocalFile(str(path)) for path in (first, second)])
        rest = Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier
        for event in (QDragEnterEvent(QPoint(99, 300), *rest), QDropEvent(QPointF(99, 300), *rest)):
            QApplication.sendEvent(guest.window.windowHandle(), event)
    guest.wait(lambda: guest.notices)
    assert guest.find("Waveforms").caption(TRACKS[0]) == "&lt;talk"
    guest.finish()
    hum = np.pad(tone(300, 2 * RATE), (0, speech().shape[1] - 2 * RATE))
    assert decibels(outputs(guest, tmp_path), np.array([speech()[0], hum])) > 25


@pytest.mark.parametrize("way", ["asked", "mistaken", "separate"])
def test_two_microphones_in_two_files_are_not_scored_as_voices(guest, tmp_path, way):
    heard = np.array([[1, 1], [1, -1]]) @ speech()
    files = [wav(tmp_path / f"mic{n}.wav", heard[n]) for n in (0, 1)]
    if way == "separate":
        guest.will(*files)
        guest.press("Separate a mixture…")
    else:
        guest.will(*files, "Two microphones" if way == "asked" else "Two voices")
        guest.press("Mix two recordings…")
        assert "seem to share their sound" in guest.messages[-1]
    guest.finish()
    assert "dB" not in guest.read("Separation") + guest.status
    assert not guest.find("Waveforms").caption(TRACKS[-1])
    if way == "mistaken":
        guest.press("Take them as microphones")
        guest.finish()
    assert guest.lab.document.settings.mixed
    assert decibels(outputs(guest, tmp_path), speech()) > 35


def test_one_recording_can_be_mixed_with_a_sample_voice(guest, tmp_path):
    guest.open(wav(tmp_path / "me.wav", speech()[0]), "Use a sample voice")
    guest.finish()
    assert decibels(outputs(guest, tmp_path), speech()) > 35


@pytest.mark.parametrize(("channels", "cause"), [(3, "3 channels"), (0, "is damaged")])
def test_a_file_that_cannot_work_is_refused_and_nothing_is_lost(guest, tmp_path, channels, cause):
    path, before = tmp_path / "bad.wav", guest.lab.document.points
    wav(path, np.tile(tone(300), (channels, 1))) if channels else path.write_text("Hello")
    guest.will(path, "OK")
    guest.press("Separate a mixture…")
    assert cause in guest.messages[-1] and guest.lab.document.points is before


def test_the_buttons_ask_before_replacing_unsaved_work(guest, tmp_path):
    guest.sample("Two waves")
    guest.save_as(tmp_path / "mine.descent")
    guest.drag((2, 1), (1, 1), plot=guest.find("Room"))
    guest.will(wav(tmp_path / "talk.wav", NEAR @ speech()), "Cancel")
    guest.press("Separate a mixture…")
    assert guest.lab.document.name == "mine" and guest.window.isWindowModified()


def test_the_maths_page_foretells_the_next_step(guest):
    guest.pause()
    guest.press("Reset")
    guest.tab("Maths")
    lines = guest.read("Worked mathematics").splitlines()
    foretold = [numbers(line)[-1] for line in lines if line.startswith(("θ₁ ←", "θ₂ ←"))]
    guest.step()
    now = [line for line in guest.read("Worked mathematics").splitlines() if "θ₁ =" in line]
    assert len(foretold) == 2 and numbers(now[0]) == foretold
    mixing = np.array([numbers(line) for line in lines if line.startswith(("x₁ =", "x₂ ="))])
    assert mixing == pytest.approx(gains(guest.lab.document.settings) / 2, abs=1e-3)


@pytest.mark.parametrize("method", METHODS)
def test_a_wild_rate_can_be_seen_heard_and_mended(guest, method):
    guest.sample("Two waves")
    guest.choose("Method", METHODS[method].title)
    for alpha in ("40", "1e308"):
        guest.tab("Train")
        guest.type("Learning rate α", alpha)
        guest.tab("Maths")
        guest.pause()
        for view in ("Outputs", "dB", "Mics"):
            guest.press(view)
            if not guest.moment.ending:
                guest.step(2)
            guest.window.grab()
            assert (
                "nan" not in (guest.read("Separation") + guest.read("Worked mathematics")).lower()
            )
    guest.press("Hear output 2")
    guest.tab("Train")
    guest.press("Auto")
    assert guest.moment.ending is None


def test_the_waveforms_stay_clear_of_the_footer_in_a_low_window(guest):
    guest.window.resize(940, 500)
    lay_out_now()
    stage = guest.lab.stage
    guest.wait(lambda: stage.height() < 400)
    lay_out_now()
    assert stage.waveforms.geometry().bottom() < min(stage.credit.y(), stage.zoom.y())


def test_an_empty_room_has_no_mixture_to_save(guest):
    guest.menu("File", "New")
    assert not guest.find("Save mixture").isEnabled()


def test_a_mixture_that_is_cut_short_gets_a_notice(guest, tmp_path):
    path = wav(tmp_path / "mix.wav", NEAR @ speech())
    path.write_bytes(path.read_bytes()[:100_000])
    guest.open(path)
    assert "“mix.wav” is cut short" in guest.notices[-1]


@pytest.mark.parametrize("place", [(2.0, 1.5), (0.0, 0.0), (room.WIDTH, room.DEPTH)])
@pytest.mark.parametrize("fields", [["microphones"], ["microphones", "speakers"]])
def test_things_in_one_place_keep_their_names_apart(guest, monkeypatch, place, fields):
    boxes = {}
    monkeypatch.setattr(room, "write", lambda _, box, name, *a, **k: boxes.update({name: box}))
    guest.lab.document.adjust(**dict.fromkeys(fields, (place, place)))
    guest.wait(lambda: "Cannot start." in guest.status)
    (view := guest.find("Room")).grab()
    assert len(boxes) == 4 and all(map(view.frame.rect.contains, boxes.values()))
    assert not any(one.intersects(other) for one, other in combinations(boxes.values(), 2))
