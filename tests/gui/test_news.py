import csv

import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.metrics import adjusted_rand_score

from gui.labs.news.why import WhyPanel
from model.labs.news.settings import TEXT, TRUTH
from tests.benchmarks.synthetic import headlines
from tests.gui.user import LEFT, numbers


@pytest.fixture
def reader(user):
    user.tab("News")
    user.pause()
    return user


def texts(user):
    return user.lab.document.table.values[TEXT].tolist()


def click(user, place):
    board = user.lab.board
    QTest.mouseClick(board.viewport(), LEFT, pos=(place + board.offset).toPoint())


def pile_of_selected(user):
    desk = user.lab.desk
    return next(tile for tile in user.lab.board.tiles if desk.selected in tile.cards)


def add(user, text):
    user.type("Your headline", text)
    user.wait(lambda: user.lab.desk.selected is not None and user.moment.ending, playing=False)


def test_cards_arrive_one_a_step_and_every_pile_ends_in_sight(reader):
    board = reader.lab.board
    assert board.tiles == [] and reader.read("Stories") == "0 stories"
    reader.step(7)
    assert sum(tile.size for tile in board.tiles) == 7
    reader.finish()
    assert sum(tile.size for tile in board.tiles) == 120 and not board.bar.isVisible()
    titles = " ".join(board.title(tile.pile) for tile in board.tiles)
    assert all(word in titles for word in ("penguin", "comet", "bridge"))
    reader.wait(lambda: not any(map(board.glide.under_way, board.glide.now)))
    assert all(board.glide.now[h] == at for tile in board.tiles for h, at in tile.cards.items())


def test_a_typed_headline_finds_its_story_or_starts_one_and_can_be_undone(reader):
    add(reader, "Penguin escapes from the zoo on a skateboard")
    board, before = reader.lab.board, numbers(reader.read("Stories"))[0]
    assert "penguin" in board.title(pile_of_selected(reader).pile)
    bold = [texts(reader)[-1][a:b] for a, b in board.bold(reader.lab.desk.selected)]
    assert bold == ["Penguin", "escapes", "zoo"]
    assert reader.read("Reason").startswith("It joined this pile")
    both = sum(float(reader.read(f"Both {line}")) for line in range(1, 5))
    now = numbers(reader.read("Likeness now"))[0]
    assert now == numbers(reader.read("Reason"))[0] == pytest.approx(both, abs=0.025)

    add(reader, "<b>Volcano</b> 😀 erupts")
    assert pile_of_selected(reader).size == 1 and "started a new one" in reader.status
    assert not reader.lab.findChild(WhyPanel).total.isVisible()
    assert reader.read("Selected headline") == "<b>Volcano</b> 😀 erupts"
    assert numbers(reader.read("Stories"))[0] == before + 1
    reader.press("Undo")
    assert numbers(reader.read("Stories"))[0] == before and len(texts(reader)) == 121


def test_pointer_and_keyboard_choose_cards_and_open_piles(reader):
    reader.finish()
    board, desk = reader.lab.board, reader.lab.desk
    tile = max(board.tiles, key=lambda tile: tile.size)
    headline, rect = next(iter(tile.cards.items()))
    click(reader, rect.center())
    assert reader.read("Selected headline") == desk.grouping.text(headline)
    seen = {headline}
    for _ in range(tile.size):
        reader.keys("Down")
        assert pile_of_selected(reader).pile == tile.pile
        seen.add(desk.selected)
    assert len(seen) == tile.size
    reader.keys("Return")
    assert [each.pile for each in board.tiles] == [tile.pile] and pile_of_selected(reader)
    reader.keys("Esc")
    reader.keys("Right")
    assert pile_of_selected(reader).pile != tile.pile
    click(reader, tile.rect.topLeft() + QPointF(40, 10))
    assert board.opened == tile.pile
    reader.keys("Down")
    gone = reader.read("Selected headline")
    reader.keys("Del")
    assert len(texts(reader)) == 119 and gone not in texts(reader)


def test_the_settings_regroup_and_a_saved_document_shows_the_same_piles(reader, launch, tmp_path):
    reader.finish()
    reader.type("Least likeness", "0.5")
    assert reader.finish().position[1] > 30
    reader.choose("Method", "k-means")
    reader.type("Stories k", "4")
    reader.finish()
    assert reader.read("Stories") == "4 stories"
    add(reader, "Comet seen again")
    reader.save_as(tmp_path / "news.descent")
    other = launch(tmp_path / "news.descent")
    assert other.status == reader.status and texts(other) == texts(reader)
    assert other.lab.desk.step.pile.tolist() == reader.lab.desk.step.pile.tolist()


def test_a_table_is_imported_and_its_stories_exported(reader, tmp_path):
    lines, truth = headlines(3000, 150)
    with (path := tmp_path / "day.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["event", "what"], *zip(truth, lines, strict=True)])

    def pick(dialog):
        assert reader.find("Headline column", dialog).currentText() == "what"
        reader.choose("True story column", "what", dialog)
        assert not dialog.go.isEnabled() and "twice" in dialog.report.text()
        reader.choose("True story column", "event", dialog)
        dialog.go.click()

    reader.open(path, pick)
    assert texts(reader) == lines
    assert reader.lab.document.table.values[TRUTH].tolist() == list(map(str, truth))
    reader.finish()
    board = reader.lab.board
    assert len(board.glide.now) < 150
    board.bar.setValue(board.bar.maximum())
    assert board.tiles[-1].pile == board.places.piles[-1] and len(board.tiles) < 30
    reader.will(tmp_path / "out.csv")
    reader.menu("File", "Export", "Headlines with")
    with (tmp_path / "out.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert [row["Headline"] for row in rows] == lines
    agreement = adjusted_rand_score(truth, [row["Story found"] for row in rows])
    assert reader.read("Agreement") == f"{agreement:.2f}"


def test_a_paste_and_a_feed_and_a_bad_feed(reader, tmp_path):
    QApplication.clipboard().setText("Rain, then sun\nMore rain, sadly\n")
    reader.menu("Edit", "Paste")
    assert texts(reader) == ["Rain, then sun", "More rain, sadly"]
    (bad := tmp_path / "bad.rss").write_text("<rss><item>")
    reader.open(bad, "OK")
    assert "cannot be read as RSS" in reader.messages[-1] and len(texts(reader)) == 2
    (good := tmp_path / "good.rss").write_text("<rss><item><title>Snow</title></item></rss>")
    reader.tab("Clusters")
    reader.open(good, "Discard")
    assert texts(reader) == ["Snow"]


def test_from_nothing_typed_headlines_make_stories(reader):
    reader.menu("File", "New")
    assert "no headlines yet" in reader.status and not reader.window.grab().isNull()
    for text in ("Rain in town", "Bank raises rates", "More rain"):
        add(reader, text)
    assert [tile.size for tile in reader.lab.board.tiles] == [2, 1]


def test_a_pile_shows_several_cards_in_a_small_window(reader):
    reader.window.resize(1024, 720)
    reader.finish()
    board = reader.lab.board
    assert all(len(tile.cards) > 1 for tile in board.tiles if tile.size > 1)
    assert sum(tile.size for tile in board.tiles) == 120 and not board.bar.isVisible()


def test_too_large_a_k_is_mended_and_no_story_is_no_success(reader, tmp_path):
    (path := tmp_path / "few.txt").write_text("rain today\nrain again\nbank rates\nbank rates\n")
    reader.open(path)
    reader.choose("Method", "k-means")
    assert reader.status.endswith("k = 10 is too large: these headlines can fill at most 2 piles.")
    reader.press("Use k = 2")
    reader.finish()
    assert reader.read("Stories") == "2 stories"
    assert reader.lab.status_bar.property("tone") == "good"
    path.write_text("rain today\nbank rates\n")
    reader.open(path)
    reader.choose("Method", "k-means")
    reader.press("Sort by likeness")
    reader.finish()
    assert "no story" in reader.status and reader.lab.status_bar.property("tone") == "warning"
