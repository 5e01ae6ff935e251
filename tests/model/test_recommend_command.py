"""`descent recommend`, and the layouts that it reads."""

import json
from dataclasses import replace

import numpy as np
import pytest

from model.cli import main
from model.files import document
from model.files.roles import likeliest
from model.files.tables.sources import read_table
from model.labs.ratings import layouts, samples
from model.running.runs import Bookmark

RATINGS = [(1, 10, 5), (1, 20, 3), (2, 10, 4), (2, 30, 1), (3, 20, 2), (3, 30, 5)]
TITLES = {10: "Amélie (2001)", 20: "Alien: Resurrection (1997)", 30: "Matrix, The (1999)"}
SURVEY = """Timestamp,Your name,Age,Rate these [Jaws],Rate these [Up],Rate these [Big],Comments
2025/03/01 9:00:01 AM GMT,Viewer A,19,5,,4 - Good,
2025/03/01 9:00:09 AM GMT,Viewer B,22,Not seen,2,1,Fun
2025/03/01 9:02:30 AM GMT,Viewer C,20,,,,
2025/03/01 9:04:00 AM GMT,,31,3,5,,
"""


def taken(path):
    ways = list(layouts.castings(path).values())
    table = read_table(path, names=ways[0].names)
    casting = likeliest(ways, table)
    result = casting.taken(table, casting.picks(table, {}))
    found = result.value
    triples = zip(found.who, found.what, found.given, strict=True)
    ratings = {(found.people[who], found.items[what]): given for who, what, given in triples}
    return ratings, " ".join([result.summary, *result.cautions])


@pytest.fixture
def write(tmp_path):
    def file(text, name="table.csv", encoding="utf-8"):
        (tmp_path / name).write_text(text, encoding=encoding)
        return tmp_path / name

    return file


@pytest.fixture
def run(capsys):
    def ask(*words, command="recommend"):
        code = main([command, *map(str, words), "--json"])
        out, said = capsys.readouterr()
        return json.loads(out) if code == 0 else None, said

    return ask


@pytest.mark.parametrize(
    ("name", "head", "row", "beside", "film", "encoding"),
    [
        ("u.data", "", "{}\t{}\t{}\t881250949", "u.item", "{}|{}|01-Jan-1995||0|1", "latin-1"),
        ("ratings.dat", "", "{}::{}::{}::978300760", "movies.dat", "{}::{}::Drama|War", "latin-1"),
        (
            "ratings.csv",
            "userId,movieId,rating,timestamp\n",
            "{},{},{}.0,964982703",
            "movies.csv",
            '{},"{}",Drama|War',
            "utf-8",
        ),
    ],
)
def test_movielens_files_get_their_titles(write, run, name, head, row, beside, film, encoding):
    path = write(head + "".join(row.format(*each) + "\n" for each in RATINGS), name)
    assert taken(path)[0] == {(str(who), str(what)): given for who, what, given in RATINGS}
    write("".join(film.format(*each) + "\n" for each in TITLES.items()), beside, encoding)
    ratings, said = taken(path)
    assert ratings == {(str(who), TITLES[what]): given for who, what, given in RATINGS}
    assert f"3 titles from “{beside}”" in said
    facts, _ = run(path, "--test", path, "--for", 1)
    assert facts["recommended"] == [TITLES[30]]
    assert facts["test_rmse"] == pytest.approx(facts["rmse"], rel=1e-5)


def test_a_survey_forms_export(write, run):
    ratings, said = taken(path := write(SURVEY))
    assert ratings == {
        **{("Viewer A", "Jaws"): 5, ("Viewer A", "Big"): 4, ("Viewer B", "Up"): 2},
        **{("Viewer B", "Big"): 1, ("Row 5", "Jaws"): 3, ("Row 5", "Up"): 5},
    }
    assert all(word in said for word in ("Timestamp", "Age", "Comments", "Not seen", "4 people"))
    assert sorted(run(path, "--for", "viewer c")[0]["recommended"]) == ["Big", "Jaws", "Up"]
    assert run(path, "--first", "Age")[0]["items"] == 4


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Film,A,B\nUp,5,?\nBig,1,2\n", {("A", "Up"): 5, ("A", "Big"): 1, ("B", "Big"): 2}),
        (",Up,Big\nA,5,1\nB,,2\n", {("A", "Up"): 5, ("A", "Big"): 1, ("B", "Big"): 2}),
        ("ID,Up,Big\n7,5,1\n8,,2\n", {("7", "Up"): 5, ("7", "Big"): 1, ("8", "Big"): 2}),
        ("Up,Big\n5,1\n,2\n", {("Row 2", "Up"): 5, ("Row 2", "Big"): 1, ("Row 3", "Big"): 2}),
        (
            "wer;was;Note\nA;Up;4,5\nA;Big;0\nB;Up;-2\n",
            {("A", "Up"): 4.5, ("A", "Big"): 0, ("B", "Up"): -2},
        ),
        ("stars,film,user\n5,Up,A\n2,Up,A\n1,Big,B\n", {("A", "Up"): 3.5, ("B", "Big"): 1}),
        ("A,Up,5\nB,Big,\n,Up,2\nB,Up,4/5\n", {("A", "Up"): 5, ("B", "Up"): 4}),
        ("Our class,,\n,Up,Big\nA,5,1\n", {("A", "Up"): 5, ("A", "Big"): 1}),
        (
            "Who,What,\nuser,film,stars\nA\u00a0B,Up,5\nA B,Big,1\n",
            {("A B", "Up"): 5, ("A B", "Big"): 1},
        ),
        ("Name,Up,Big,Mean\nA,5,1,3\nTotal,5,1,3\n", {("A", "Up"): 5, ("A", "Big"): 1}),
        ("1 10 5\n1 20 3\n2 10 4\n", {("1", "10"): 5, ("1", "20"): 3, ("2", "10"): 4}),
    ],
)
def test_other_layouts_are_guessed(write, text, expected):
    assert taken(write(text))[0] == expected


def test_the_layout_can_be_overruled(write, run):
    path = write("a,b,c\n1,2,5\n1,3,4\n2,2,1\n")
    assert run(path)[0]["m"] == 3
    assert run(path, "--layout", "people")[0]["m"] == 9


def test_each_test_row_gets_a_guess_on_the_users_scale(write, run):
    path = write("person,item,rating\n" + "".join(f"{a},{b},{20 * c}\n" for a, b, c in RATINGS))
    test = write("rating,item,person\n80,30,1\n,10,3\n50,99,9\n80,30,1\n", "test.csv")
    facts, said = run(path, "--test", test)
    first, _, new, again = guesses = facts["predictions"]
    assert first == again and new == pytest.approx(400 / 6) and all(20 <= g <= 100 for g in guesses)
    assert facts["test_rmse"] == pytest.approx(
        np.sqrt((2 * (first - 80) ** 2 + (new - 50) ** 2) / 3)
    )
    assert "1 test row the person or the item is new" in said
    facts, _ = run(path, "--test", write("person,item\n1,30\n", "pairs.csv"))
    assert (facts["predictions"], facts["test_rmse"]) == ([first], None)


@pytest.mark.parametrize(
    ("text", "options", "words"),
    [
        ("person,item,rating\n1,a,3\n2,b,3\n", "", "Every rating to learn from is 3"),
        ("person,item,rating\n1,a,good\n", "", "No rating was found"),
        ("person,item,rating\n", "", "no rows"),
        ("person,item,rating\n1,a,3\n2,b,1e200\n", "", "too large"),
        ("person,item,rating\n1,a,3\n2,b,4\n", "--for 3", "There is no person “3”"),
        ("person,item,rating\n1,a,3\n2,b,4\n", "--hold-out 1", "share to hold out"),
        ("person,item,rating\n1,a,3\n2,b,4\n", "--tastes 51", "from 0 to 50"),
        ("person,item,rating\n1,a,3\n2,b,4\n", "--rating 3 --first 2", "one layout"),
    ],
)
def test_what_cannot_be_used_is_refused_in_one_line(write, run, text, options, words):
    facts, said = run(write(text), *options.split())
    assert facts is None and words in said and said.count("\n") == 1


def test_a_document_brings_its_run_and_your_ratings(tmp_path, run):
    content, path = samples.film_club(), tmp_path / "club.descent"
    settings = content.settings | {"mine": [(12, 5), (21, 1)]}
    document.save(path, replace(content, settings=settings, run=Bookmark((), (), 0, 20, seed=5)))
    facts, _ = run(path, "--steps", 20)
    assert set(facts["recommended"][:3]) < set(list(samples.FILMS)[13:18])
    (shown,) = run(path, command="show")[0]["files"]
    assert (shown["steps"], shown["cost"]) == (20, facts["cost"])


@pytest.mark.parametrize("text", ["Film,Stars\nUp,4\nJaws,2\n", "Town,Price\nA,200\nB,300\n"])
def test_a_table_with_too_few_columns_is_told_what_it_needs(write, capsys, text):
    assert main(["recommend", str(write(text))])
    assert "needs three columns" in capsys.readouterr().err


def test_the_training_error_is_stated_once(write, capsys):
    rows = "".join(f"{who},{what},{given}\n" for who, what, given in RATINGS)
    assert main(["recommend", str(write(f"user,item,rating\n{rows}")), "--steps", "2"]) == 0
    out = capsys.readouterr().out
    assert "Stopped after 2 steps.\n" in out and out.count("training ratings") == 1


@pytest.mark.parametrize(
    ("marks", "held"),
    [
        (["no", "no", "Yes", "yes", "yes", ""], [False, True, False]),
        (["no", "no", "yes", "no", "no", "perhaps"], None),
    ],
)
def test_a_held_out_column_follows_its_rows_past_gaps_and_repeats(tmp_path, marks, held):
    rows = ["A,Up,1", "B,Up,2", "B,Up,4", "C,Up,", ",Up,3", "C,Big,5"]
    lines = ["Person,Item,Rating,Held out", *map(",".join, zip(rows, marks, strict=True))]
    (path := tmp_path / "table.csv").write_text("\n".join(lines))
    casting = layouts.castings(path)["rows"]
    table = read_table(path, names=casting.names)
    result = casting.taken(table, casting.picks(table, {}))
    found = result.value
    assert found.given.tolist() == [1, 3, 5]
    assert (None if found.held is None else found.held.tolist()) == held
    assert ("is not used" in " ".join(result.cautions)) == (held is None)
