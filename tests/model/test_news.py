import csv
import json
import tracemalloc

import numpy as np
import pytest
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.metrics import adjusted_rand_score

from model.cli import main
from model.errors import Refusal
from model.labs.news import feeds, k_piles, lecture, problem
from model.labs.news.agreement import agreement
from model.labs.news.export import write_groups
from model.labs.news.problem import Grouping
from model.labs.news.settings import TEXT, NewsSettings, table_of
from model.labs.news.sparse import Sparse
from model.labs.news.spec import SPEC
from model.labs.news.spelling import words_in
from model.labs.news.steps import Did
from model.labs.news.story import Comparison
from model.labs.news.words import Words
from model.running.status import State
from model.running.stepper import Stepper
from tests.benchmarks.synthetic import headlines

SAMPLE = SPEC.samples["headlines"].make().table


def dense(x):
    full = np.zeros(x.shape)
    full[x.rows, x.columns] = x.values
    return full


def sparse(full):
    return Sparse(*full.nonzero(), full[full.nonzero()], full.shape)


def groups(texts, **settings):
    grouping = Grouping(table_of(texts), NewsSettings(**settings))
    return grouping.groups(grouping.finish()).tolist()


def keys(text):
    return [word.key for word in words_in(text)]


@pytest.mark.parametrize("seed", range(12))
def test_sparse_products_are_those_of_numpy(seed):
    chance = np.random.default_rng(seed)
    share, width = chance.choice([0.01, 0.3]), chance.choice([1, 7, 3000])
    a, b = (
        chance.integers(4, size=s) * (chance.random(s) < share) for s in [(300, 40), (40, width)]
    )
    a, b, barred = a.astype(float), b.astype(float), chance.integers(-1, width, 300)
    product = a @ b
    assert np.array_equal(sparse(a).times(sparse(b)), product)
    product[barred >= 0, barred[barred >= 0]] = 0
    best, largest = sparse(a).best(sparse(b), barred)
    assert np.array_equal(largest, product.max(axis=1))
    assert np.array_equal(best, np.where(largest > 0, product.argmax(axis=1), -1))
    strongest = np.sort(dense(sparse(a).strongest(3)))
    assert np.array_equal(strongest[:, -3:], np.sort(a)[:, -3:]) and not strongest[:, :-3].any()


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("The CAFÉ’s strikes", "cafe\u0301 strike"),
        ("batteries recalled", "Battery recalling"),
        ("ΣΕΙΣΜΌΣ Straße", "σεισμος STRASSE"),
        ("كَتَبَ", "كتب"),
        ("ｆｉｒｅ—ﬂood", "fire, flood"),
    ],
)
def test_spellings_of_the_same_words(one, other):
    assert keys(one) == keys(other) != []


def test_marks_stay_in_their_words_and_unspaced_scripts_give_pairs():
    assert keys("दिल्ली में बारिश।") == ["दिल्ली", "में", "बारिश"]
    assert keys("काम") != keys("कीम")
    assert keys("北京下雨，雪 iPhone手机") == ["北京", "京下", "下雨", "雪", "iphon", "手机"]


@pytest.mark.parametrize(
    "texts",
    [
        ["北京今天下大雨", "央行宣布提高利率", "大雨袭击北京", "利率上升央行表态"],
        ["ฝนตกหนักในกรุงเทพ", "ธนาคารขึ้นดอกเบี้ย", "กรุงเทพฝนตกทั้งคืน", "ดอกเบี้ยธนาคารสูง"],
        ["दिल्ली में भारी बारिश", "बैंक ने ब्याज बढ़ाया", "बारिश से दिल्ली बेहाल", "ब्याज पर बैंक का फैसला"],
        ["أمطار غزيرة في القاهرة", "البنك يرفع الفائدة", "القاهرة تحت أمطار", "الفائدة تقلق البنك"],
        ["Дождь в Москве", "Банк поднял ставку", "В МОСКВЕ снова дождь", "Ставку банк не снизит"],
    ],
)
def test_other_scripts_are_grouped(texts):
    assert adjusted_rand_score(groups(texts), [0, 1, 0, 1]) == 1


def test_the_numbers_are_the_lectures_on_scikit_learns_counts():
    chance = np.random.default_rng(0)
    signs = [*"ab c,.-'_\n\0É’—北京ि😀", "ing", "the ", "\ud800"]
    texts = ["ab " + "".join(chance.choice(signs, 14)) for _ in range(3000)]
    words = Words.of(texts)
    counter = CountVectorizer(analyzer=keys, binary=True).fit(texts)
    assert counter.vocabulary_.keys() == words.places.keys()
    order = [counter.vocabulary_[key] for key in words.places]
    has = counter.transform(texts)[:, order].toarray()
    assert np.allclose(dense(words.numbers(len(texts))), lecture.numbers(has))


@pytest.mark.parametrize("seed", range(4))
def test_each_step_is_the_lectures(seed):
    grouping = Grouping(SAMPLE, NewsSettings(likeness=(least := 0.15 + seed / 20)), seed)
    x = dense(grouping.x)
    for before, step in zip(grouping.steps, grouping.steps[1:], strict=False):
        piles = before.stories()
        members = [x[: before.read][before.pile == pile] for pile in piles]
        if step.did is Did.ARRIVE:
            row = x[before.read]
            assert step.pile[-1] == (lecture.arrive(row, members, least) if row.any() else -1)
            continue
        centres, sizes = np.array([*map(lecture.centre, members)]), [*map(len, members)]
        for i in np.flatnonzero(before.pile >= 0):
            old, new = piles.searchsorted([before.pile[i], step.pile[i]])
            alike = centres @ (centres[old] if step.did is Did.MERGE else x[i])
            if step.did is Did.MERGE and new != old:
                alike[old] = 0
                assert alike[new] >= max(alike.max(), lecture.needed(least, sizes[old])) - 1e-9
                assert sizes[new] >= sizes[old]
            elif step.did is Did.LOOK and sizes[old] > 1:
                rest = (before.pile == piles[old]) & (np.arange(len(x)) != i)
                alike[old] = x[i] @ lecture.centre(x[rest])
                assert alike[new] == pytest.approx(alike.max())


def test_k_means_never_raises_its_cost_and_ends_at_the_nearest_means():
    grouping = Grouping(SAMPLE, NewsSettings(method="k-means"), 1)
    x, last = dense(grouping.x), grouping.steps[-1]
    assert (np.diff([grouping.cost(step) for step in grouping.steps]) <= 1e-12).all()
    sums = np.array([x[last.pile == pile].sum(axis=0) for pile in range(10)])
    means = sums / np.linalg.norm(sums, axis=1, keepdims=True)
    assert np.allclose(dense(k_piles.unpacked(last.centres, grouping.x)), means)
    assert np.array_equal(last.pile, np.where(x.any(axis=1), (x @ means.T).argmax(axis=1), -1))


def test_what_shares_no_word_is_not_placed():
    texts = ["rain today", "rain tomorrow", "rain again", "bank rates", "bank rates", "zebra", ""]
    assert groups(texts)[-2:] == [-1, -1]
    assert groups(texts, method="k-means", k=1) in (
        [0, 0, 0, -1, -1, -1, -1],
        [-1, -1, -1, 0, 0, -1, -1],
    )
    assert groups(["the", "?"]) == [-1, -1] and groups(["alone"]) == [-1]
    with pytest.raises(Refusal, match="at most 2 piles"):
        groups(texts, method="k-means", k=3)


@pytest.mark.parametrize("method", ["likeness", "k-means"])
def test_typed_headlines_move_no_others_and_need_no_earlier_grouping(method):
    settings = NewsSettings(method=method)
    first = Grouping(SAMPLE, settings, 3)
    typed = ["Penguin escapes from the zoo", "Volcano erupts", "Volcano ash", "the"]
    table = SAMPLE + table_of(typed, typed=True)
    again, afresh = Grouping(table, settings, 3, first), Grouping(table, settings, 3)
    assert [s.pile.tolist() for s in again.steps] == [s.pile.tolist() for s in afresh.steps]
    *old, penguin, volcano, ash, little = again.groups(again.steps[-1]).tolist()
    assert old == first.groups(first.steps[-1]).tolist() and little == -1
    assert (
        penguin
        == old[SAMPLE.values[TEXT].tolist().index("Do not feed the escaped penguin, zoo begs")]
    )
    assert volcano == ash == (max(old) + 1 if method == "likeness" else -1)


def test_the_sample_is_grouped_well_but_not_perfectly_in_any_order():
    texts, fooled = SAMPLE.values[TEXT].tolist(), 0
    bird = texts.index("Runaway bird stops traffic on harbour bridge")
    bridge = texts.index("Crack in cable shuts harbour bridge to all traffic")
    for seed in range(20):
        grouping = Grouping(SAMPLE, NewsSettings(), seed)
        assert 0.7 < grouping.agreement(grouping.steps[-1]) < 1
        found = grouping.groups(grouping.steps[-1])
        fooled += found[bird] == found[bridge]
    assert fooled >= 18


@pytest.mark.parametrize("method", ["likeness", "k-means"])
def test_a_large_grouping_takes_only_the_steps_that_are_asked_for(method, monkeypatch):
    table = table_of(headlines(900, 30)[0]) + table_of(["one more"], typed=True)
    settings = NewsSettings(method=method)
    whole = Grouping(table, settings)
    monkeypatch.setattr(problem, "FORESEEN", 300)
    stepper = Stepper(lazy := SPEC.build(table, settings, None, 0, None))
    ahead = len(lazy.steps)
    assert whole.finished and ahead < len(whole.steps) - 2
    stepper.finish(ahead)
    assert len(lazy.steps) == ahead + 1 and not stepper.ending
    assert SPEC.status(lazy, stepper.record, None).state is State.SORTING
    after_unfinished = Grouping(table, settings, earlier=lazy)
    after_unfinished.finish()
    stepper.finish(10_000)
    assert SPEC.status(lazy, stepper.record, stepper.ending).state is State.FINISHED
    for other in (lazy, after_unfinished):
        for step, same in zip(other.steps, whole.steps, strict=True):
            assert np.array_equal(step.pile, same.pile)
            assert np.array_equal(step.members(3), np.flatnonzero(same.pile == 3))


def test_a_headlines_words_are_listed_as_it_spells_them():
    grouping = Grouping(table_of(["Floods warned", "Flooding WARNING"]), NewsSettings())
    found = Comparison.of(grouping, grouping.finish(), int(grouping.arrivals[1]))
    assert {term.word for term in found.terms} == {"flooding", "warning"}


def test_a_headline_with_no_true_story_is_exported_with_an_empty_cell(tmp_path):
    grouping = Grouping(table_of(["rain now", "rain soon"], ["wet", ""]), NewsSettings())
    write_groups(tmp_path / "out.csv", grouping, grouping.finish())
    assert (tmp_path / "out.csv").read_text().splitlines()[-1] == "rain soon,,1,rain"


def test_a_true_story_is_the_same_in_any_case_or_form_of_unicode():
    texts, truths = (
        ["rain", "rain", "bank", "bank"],
        ["Météo", "me\u0301te\u0301o", "Cash", "ＣASH"],
    )
    grouping = Grouping(table_of(texts, truths), NewsSettings())
    assert grouping.agreement(grouping.finish()) == 1


def test_agreement_is_scikit_learns():
    chance = np.random.default_rng(0)
    for size, kinds in [(2, 1), (2, 2), (9, 3), (500, 40), (200_000, 2)]:
        one, other = chance.integers(kinds, size=(2, size))
        other = np.where(chance.random(size) < 0.5, one, other)
        assert agreement(one, other) == pytest.approx(adjusted_rand_score(one, other))


@pytest.mark.parametrize("settings", [{}, {"method": "k-means", "k": 300}])
def test_memory_follows_the_data(settings):
    texts, truth = headlines(6000, 300)
    tracemalloc.start()
    found = groups([f"Report: {text}" for text in texts], **settings)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 60e6  # A number for every two headlines would take 288 MB.
    assert adjusted_rand_score(truth, found) > 0.3


RSS = """<?xml version="1.0" encoding="ISO-8859-1"?><rss><channel><title>Site</title>
<item><title><![CDATA[Caf\xe9 <b> &#8217;s &copy=1]]></title></item>
<item><description>&lt;p&gt;No  title&lt;/p&gt;</description></item></channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Site</title>
<entry><title type="html">&lt;i&gt;A&lt;/i&gt; &amp;amp; B</title></entry>
<entry><source><title>Other</title></source><title>x &lt;y&gt;</title></entry></feed>"""
RDF = """<rdf:RDF xmlns:rdf="r" xmlns="http://purl.org/rss/1.0/"><item><title>One</title></item>
</rdf:RDF>"""


@pytest.mark.parametrize(
    ("text", "titles"),
    [(RSS, ["Café <b> ’s &copy=1", "No title"]), (ATOM, ["A & B", "x <y>"]), (RDF, ["One"])],
)
def test_feeds(tmp_path, text, titles):
    (path := tmp_path / "saved").write_bytes(text.encode("latin-1"))
    assert feeds.is_feed(path) and feeds.read_feed(path) == titles


@pytest.mark.parametrize(
    "text",
    [
        RSS[:-30],
        "<html><title>Page</title></html>",
        "plain words",
        '<?xml version="1.0" encoding="nothing"?><rss/>',
        '<!DOCTYPE r [<!ENTITY e SYSTEM "other.txt">]><rss><item><title>&e;</title></item></rss>',
    ],
)
def test_a_bad_feed_is_refused_by_name(tmp_path, text):
    (tmp_path / "other.txt").write_text("not to be read")
    (path := tmp_path / "bad.xml").write_bytes(text.encode("latin-1"))
    with pytest.raises(Refusal, match=r"bad\.xml"):
        feeds.read_feed(path)


def command(capsys, *words):
    assert main(["group", *map(str, words), "--json"]) == 0
    return json.loads(capsys.readouterr().out)


@pytest.mark.parametrize("options", [[], ["--k", 12], ["--likeness", 0.25, "--seed", 4]])
def test_the_command_on_a_table(tmp_path, capsys, options):
    texts, truth = headlines(400, 12)
    with (path := tmp_path / "news.csv").open("w", newline="") as file:
        csv.writer(file).writerows([["event", "what"], *zip(truth, texts, strict=True)])
    facts = command(capsys, path, "--truth", "event", *options)
    assert facts["m"] == len(facts["groups"]) == 400
    assert facts["agreement"] == pytest.approx(adjusted_rand_score(truth, facts["groups"]))
    assert facts["agreement"] > 0.6 and len(facts["words"]) == max(facts["groups"]) + 1


def test_each_line_of_a_list_is_kept_whole_and_is_exported_as_text(tmp_path, capsys):
    lines = ['"Rain, at last', "=1+1, rain", 'Café, snow"', "@snow, | 5"]
    (path := tmp_path / "list.txt").write_text("\n".join(lines), encoding="utf-8")
    facts = command(capsys, path, "--out", out := tmp_path / "out.csv")
    with out.open(encoding="utf-8-sig", newline="") as file:
        header, *rows = csv.reader(file)
    assert out.read_bytes().startswith(b"\xef\xbb\xbf")
    assert header == ["Headline", "Story found", "Words"]
    assert [row[0] for row in rows] == [lines[0], "'" + lines[1], lines[2], "'" + lines[3]]
    assert [float(row[1]) - 1 for row in rows] == facts["groups"]
    assert [row[2] for row in rows] == ["rain", "rain", "snow", "snow"]


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--k", "0"], "from 1"),
        (["--k", "2", "--likeness", "0.3"], "not both"),
        (["--likeness", "2"], "from 0.01"),
        (["--text", "nothing"], "no column"),
        (["--text", "1", "--truth", "1"], "twice"),
    ],
)
def test_the_command_refuses(tmp_path, capsys, options, cause):
    (path := tmp_path / "a.csv").write_text("headline,story\nrain now,a\nrain soon,a\n")
    assert main(["group", str(path), *options]) == 1
    assert cause in capsys.readouterr().err
