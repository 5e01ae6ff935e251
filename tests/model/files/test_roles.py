import csv
import io
import random

import pytest

from model.errors import Refusal
from model.files.roles import Casting, Role, Taken, coded, overlong, texts
from model.files.tables.form import Form
from model.files.tables.sources import parse_table

CASTING = Casting(
    [Role("text", "Text column", "", "headline"), Role("truth", "Truth", "", "story", "None")],
    lambda table, picks: {"text": 0},
    lambda table, picks, progress: Taken(dict(picks), ""),
)


def read(text, **form):
    return parse_table(text, Form(**form), CASTING.names)


def column(table, place):
    return [cell for block in texts(table, place) for cell in block]


@pytest.mark.parametrize(
    ("text", "separator", "header", "first"),
    [
        ("Headline\nUp 3 in 4 days\nDown 5 in 6 days\n", ",", 1, "Up 3 in 4 days"),
        ("Rain, then sun\nUp 3 in 4 days\nDown 5 in 6\n", "\n", 0, "Rain, then sun"),
        ('headline\n"Rain, then sun"\nSnow\n', ",", 1, "Rain, then sun"),
        ("Rain, then sun;a\nSnow;b\nIce, hail;a\n", ";", 0, "Rain, then sun"),
        ("Was,Art\nRegen am Montag,Wetter\nSchnee im Mai,Wetter\n", ",", 1, "Regen am Montag"),
        ("My list\nwho,what,stars\nA,Up,4\nB,Up,5\n", ",", 2, "A"),
        ("196\t242\t3\n186\t302\t3\n", "\t", 0, "196"),
        ("1::1193::5\n1::661::3\n", ":", 0, "1"),
        (",10,11\nA,1,2\nB,,3\n", ",", 1, "A"),
        ("A,,2\nB,1,3\nC,4,3\n", ",", 0, "A"),
    ],
)
def test_the_form_is_found_without_the_help_of_numbers(text, separator, header, first):
    table = read(text)
    assert (table.form.separator, table.form.header_row) == (separator, header)
    assert column(table, 0)[0] == first


def test_cells_come_back_whole_as_the_csv_module_wrote_them():
    chance, file = random.Random(0), io.StringIO()
    words = ["a,b", '"q"', "é", "新闻", "1", "=2", "x;y", "two\nlines", "long" * 60]
    rows = [[" ".join(chance.choices(words, k=3)) for _ in range(2)] for _ in range(3000)]
    csv.writer(file).writerows([["story", "headline"], *rows])
    table = read(file.getvalue())
    assert len(table.blocks) > 1
    assert column(table, 1) == [row[1] for row in rows]
    codes, names = coded(table, 0)
    assert [names[code] for code in codes] == [row[0] for row in rows]
    assert len(set(names)) == len(names)


def test_texts_that_differ_only_by_spaces_around_them_have_one_code():
    codes, names = coded(read('headline,story\na,"y "\nb,x\nc,y\nd," x"\n'), 1)
    assert (codes.tolist(), names) == ([0, 1, 0, 1], ["y", "x"])


def test_rows_of_other_lengths():
    table = read("headline,story\na,1\nb\nc,d,2\ne,3,\nf,4\n")
    assert column(table, 1) == ["1", "", "d", "3", "4"]
    assert overlong(table).tolist() == [False, False, True, False, False]


def test_a_pick_is_given_or_named_or_guessed():
    table = read("id,story,Headline\n1,a,b\n")
    assert CASTING.picks(table, {}) == {"text": 2, "truth": 1}
    assert CASTING.picks(table, {"text": 1}) == {"text": 1, "truth": None}
    assert CASTING.picks(read("a,b\n", header_row=0), {}) == {"text": 0, "truth": None}
    with pytest.raises(Refusal, match="chosen twice"):
        CASTING.taken(table, {"text": 1, "truth": 1})
