"""Tables with several features, columns of words, more than two classes, and a test file."""

import argparse

import pytest

from model.commands import source
from model.data.settings import Roles
from model.errors import Refusal
from model.labs.clusters.spec import SPEC as CLUSTERS
from model.labs.housing.spec import SPEC as HOUSING
from model.labs.tumours.spec import SPEC as TUMOURS
from tests.model.files.tabular import read

TREES = "a,soil,b,tree\n1,sand,7,oak\n2,Clay,5,ash\n3,clay,9,elm\n4,loam,8,oak\n5,sand,6,Ash\n"
TREES += "6,,4,elm\n"


def contents(table):
    return {
        column.name: [column.classes[v] for v in values] if column.classes else values.tolist()
        for column, values in zip(table.columns, table.values, strict=True)
    }


@pytest.fixture
def given(tmp_path):
    def given(spec, words, text=TREES, test=None):
        parser = argparse.ArgumentParser()
        source.add_arguments(parser)
        parser.add_argument("--label")
        parser.add_argument("--positive")
        (tmp_path / "a.csv").write_text(text)
        options = parser.parse_args([str(tmp_path / "a.csv"), *words.split()])
        if test:
            options.test = tmp_path / "b.csv"
            options.test.write_text(test)
        return source.read(options, spec)

    return given


@pytest.mark.parametrize(
    "spec, words, names, roles",
    [
        (HOUSING, "--x b --x soil --y a", "b soil a", Roles((0, 1), 2)),
        (HOUSING, "--x soil --x a", "soil a b", Roles((0, 1), 2)),
        (TUMOURS, "--x b --x soil --y a --label tree", "b soil a Class", Roles((0, 1, 2), 3)),
        (CLUSTERS, "--x b --x a", "b a", Roles((0, 1))),
    ],
)
def test_features_come_in_the_order_given(given, spec, words, names, roles):
    data = given(spec, words)
    assert list(contents(data.table)) == names.split()
    assert Roles(**data.saved["roles"]) == roles


@pytest.mark.parametrize("words", ["--x a --x 1 --y b", "--x a --x b --y b"])
def test_a_column_has_one_role(given, words):
    with pytest.raises(Refusal, match=r"twice|cannot be both"):
        given(HOUSING, words)


def test_words_are_numbered_by_the_alphabet_and_a_gap_costs_its_row():
    found = read(TREES, x="soil", y="b", fitted=True)
    assert found.table.columns[0].classes == ("Clay", "loam", "sand")
    assert found.table.values[0].tolist() == [2, 0, 0, 1, 2]
    assert "Row 7 (empty): no word in “soil”" in found.report


@pytest.mark.parametrize("strays", [1, 4, 12])
def test_stray_words_do_not_make_a_column_of_words(strays):
    cells = [*range(10, 18), *["ask"] * strays]
    found = read("a,b\n" + "".join(f"{c},{i}\n" for i, c in enumerate(cells)), x="a", y="b")
    assert found.table.values[0].tolist() == list(range(10, 18))


@pytest.mark.parametrize("kinds, message", [(150, "too many different"), (300, "in each row")])
def test_too_many_words_are_refused(kinds, message):
    text = "a,b\n" + "".join(f"word{i % kinds}x,{i}\n" for i in range(300))
    with pytest.raises(Refusal, match=message):
        read(text, x="a", y="b", fitted=True)


def test_several_classes_and_one_against_the_rest():
    found = read(TREES, x="a", label="tree", labelled=True)
    assert found.axes.classes == ("ash", "elm", "oak")
    assert found.points.label.tolist() == [2, 0, 1, 2, 0, 1]
    found = read(TREES, x="a", label="tree", labelled=True, positive="ELM")
    assert found.axes.classes == ("not elm", "elm")
    assert found.points.label.tolist() == [0, 0, 1, 0, 0, 1]


def test_ten_numbered_classes_keep_their_order_and_eleven_are_refused():
    def table(count):
        return "a,digit\n" + "".join(f"{i / 7},{i % count + 1}\n" for i in range(40))

    assert read(table(10), labelled=True).axes.classes == tuple(map(str, range(1, 11)))
    with pytest.raises(Refusal, match="more than ten classes"):
        read(table(11), label="digit", labelled=True)


def test_a_test_file_is_matched_by_names_and_words(given):
    test = "tree,b,soil\nOAK,3,sand\nelm,2,LOAM\n"
    data = given(TUMOURS, "--x b --x soil --label tree", test=test)
    assert contents(data.test) == {"b": [3, 2], "soil": ["sand", "loam"], "Class": ["oak", "elm"]}
    data = given(TUMOURS, "--x b --label tree --positive elm", test=test)
    assert contents(data.test)["Class"] == ["not elm", "elm"]


@pytest.mark.parametrize(
    "test, message", [("b,tree\n3,fir\n", "“fir”, which is not"), ("c,tree\n3,oak\n", "no column")]
)
def test_a_test_file_that_differs_is_refused(given, test, message):
    with pytest.raises(Refusal, match=f"The test file cannot be used.*{message}"):
        given(TUMOURS, "--x b --label tree", test=test)
