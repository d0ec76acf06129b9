"""The page's charts and its order, as a client meets them in a browser."""

import json
import random
import re
from dataclasses import dataclass

import pytest

from tests.analysis.coding import label_all, set_codebook
from tests.desk import Desk
from tests.report.browsers import DESKTOP, PHONE
from tests.report.test_one_share import NESTED, RULES, review, write
from tests.report.test_page import FOLLOW_LINKS, listed, text_of
from voc_hooks.report.model.periods import readable_periods
from voc_hooks.wording import percent

NOTES = [f"{number + 10:024x}" for number in range(40)]
KEYWORDS = [f"search {letter}" for letter in "abcdefgh"]
# The later a town is in the alphabet, the larger it is.
TOWNS = {f"{letter}ton": 36 + 3 * place for place, letter in enumerate("ABCDEFGHIJKLMN")}
MONTHS = {"2025-01": 2, "2025-02": 3, "2025-03": 40} | {f"2025-{n:02}": 70 for n in range(4, 13)}
CONCLUSIONS = {
    "answer": "Few speak of the smell.",
    "findings": [
        {"theme": "Smell", "claim": "The smell is a small matter", "action": "Leave it."},
        {"theme": "Leak", "claim": "So are leaks", "action": "Watch them."},
    ],
}
# The length of each bar, as a part of the room that it has.
LENGTHS = """
return [...document.querySelectorAll(arguments[0])].map((bar) => Math.min(
  bar.offsetWidth / bar.parentElement.offsetWidth,
  bar.closest(".columns") ? bar.offsetHeight / bar.parentElement.offsetHeight : 1,
));
"""
OVERLAPS = """
const boxes = [...document.querySelectorAll(".columns b, .columns small")].map((text) => {
  const range = new Range();
  range.selectNodeContents(text);
  return range.getBoundingClientRect();
}).filter((box) => box.width);
const cross = (one, other) => one !== other && one.left < other.right && other.left < one.right &&
  one.top + 2 < other.bottom && other.top + 2 < one.bottom;
return boxes.filter((one) => one.right > innerWidth || boxes.some((other) => cross(one, other)));
"""


@dataclass
class Comment:
    note: str
    keyword: str
    user: str
    month: str
    town: str
    stars: int
    words: str


def comments():
    """Price is high in Cton and with one star. Regulars write every month, and never of it."""
    pick = random.Random(3)
    made = []
    for town, size in TOWNS.items():
        for _ in range(size):
            place = pick.randrange(len(NOTES))
            stars = pick.choices([1, 2, 3, 4, 5], [20, 2, 20, 25, 33])[0]
            words = "Nice box"
            if pick.random() < (0.9 if town == "Cton" or stars == 1 else 0.1):
                words = "It is dear"
            if len(made) % 80 == 0:
                words += ", and it smells"
            if len(made) % 110 == 1:
                words += ", and it leaks"
            user = f"user{len(made)}"
            if words == "Nice box":
                user = f"regular{pick.randrange(60)}"
            month = pick.choices(list(MONTHS), list(MONTHS.values()))[0]
            keyword = KEYWORDS[place % len(KEYWORDS)]
            made.append(Comment(NOTES[place], keyword, user, month, town, stars, words))
    return made


COMMENTS = comments()
DEAR = [each for each in COMMENTS if "dear" in each.words]


def build(desk, codebook, rules):
    notes = [
        (note, f"Title {place}", "Body", KEYWORDS[place % len(KEYWORDS)])
        for place, note in enumerate(NOTES)
    ]
    desk.table("data/notes.csv", ("note_id", "title", "desc", "source_keyword"), *notes)
    rows = [
        (f"c{n}", one.note, one.user, f"{one.words} n{n}", f"{one.month}-15", one.town, one.stars)
        for n, one in enumerate(COMMENTS)
    ]
    header = ("comment_id", "note_id", "user_id", "content", "create_time", "region", "rating")
    desk.table("data/comments.csv", header, *rows)
    desk.prepare("--question", "What puts people off?")
    set_codebook(desk, codebook)
    label_all(desk, rules, rest="other")


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        desk = Desk(tmp_path_factory.mktemp("charts"), patch)
        codebook = "P|Price|What it costs\nS|Smell|How it smells\nL|Leak|Whether it leaks"
        build(desk, codebook, {"dear": "P-", "smells": "S-", "leaks": "L-"})
        reply = desk.ok("context", "report", "--conclusions", "-", stdin=json.dumps(CONCLUSIONS))
        return desk.project / reply["htmlPath"]


def share_of(holds):
    """Give Price's share of the people whose comments pass a test, as a bar states it."""
    people = len({each.user for each in DEAR if holds(each)})
    base = len({each.user for each in COMMENTS if holds(each)})
    return f"{percent(people, base)} {people}/{base}"


def bars_of(browser, caption, within):
    """Give the label and the figure of each bar of the first chart with this caption."""
    script = """
    const chart = [...document.querySelectorAll(arguments[1] + " .bars")]
      .find((each) => each.firstElementChild.textContent.startsWith(arguments[0]));
    return [...chart.querySelectorAll("a")].map((bar) => [bar.firstChild, bar.lastChild])
      .map((parts) => parts.map((part) => part.textContent.replace("†", "")));
    """
    return dict(browser.run(script, caption, within))


def test_a_theme_is_seen_by_search_keyword(browser, page):
    bars = bars_of(browser.open(page), "By search keyword", "#t1")
    rest = bars.pop("3 others")
    assert len(bars) == 5
    for keyword, figure in bars.items():
        assert figure == share_of(lambda each: each.keyword == keyword)  # noqa: B023
    assert rest == share_of(lambda each: each.keyword not in bars)


def test_by_note_it_has_shares_of_that_notes_base(browser, page):
    bars = bars_of(browser.open(page), "By note", "#t1")
    rest = bars.pop("The other 35 notes")
    notes = [NOTES[int(title.split()[1])] for title in bars]
    for note, figure in zip(notes, bars.values(), strict=True):
        assert figure == share_of(lambda each: each.note == note)  # noqa: B023
    assert rest == share_of(lambda each: each.note not in notes)


def test_the_rest_opens_its_records(browser, page):
    shown = bars_of(browser.open(page), "By search keyword", "#t1")
    browser.click("#t1 .rest > span")
    assert listed(browser) == len([each for each in DEAR if each.keyword not in shown])
    browser.open(page)
    assert browser.run("return document.querySelectorAll('.rest:not([href])').length") == 0
    count, wrong = browser.run(FOLLOW_LINKS)
    assert count > 100
    assert wrong == []


def test_a_segments_chart_has_the_named_value_and_the_largest(browser, page):
    bars = bars_of(browser.open(page), "region", "#segments")
    *towns, rest = bars
    others = [town for town in TOWNS if town != "Cton"]
    people = {town: len({each.user for each in COMMENTS if each.town == town}) for town in others}
    assert towns[0] == "Cton"
    assert sorted(people[town] for town in towns[1:]) == sorted(people.values())[-6:]
    assert bars[rest] == share_of(lambda each: each.town not in towns)


def test_a_ratings_chart_has_the_whole_scale_in_its_order(browser, page):
    assert list(bars_of(browser.open(page), "Rating", "#segments")) == ["1", "2", "3", "4", "5"]


def test_months_count_people_and_say_why_all_are_below_the_whole(browser, page):
    browser.open(page)
    whole = share_of(lambda each: True).split()[0]
    values = browser.texts("#t1 .columns b")
    assert values[-1] == share_of(lambda each: each.month == "2025-12").split()[0]
    assert max(int(value[:-1]) for value in values) < int(whole[:-1])
    assert f"below the overall {whole}, since someone who writes in several" in "".join(
        browser.texts("#t1 .chart p")
    )


def test_thin_months_are_joined(browser, page):
    browser.open(page)
    assert browser.texts("#t1 .columns small")[:3] == ["01–03", "2025", "04"]
    joined = share_of(lambda each: each.month <= "2025-03")
    assert browser.texts("#t1 .columns b")[0] == joined.split()[0]


def test_no_month_is_clipped(browser, page):
    browser.open(page)
    values = [int(text[:-1]) for text in browser.texts("#t1 .columns b")]
    script = "return [...document.querySelectorAll('#t1 .columns i')].map((i) => i.offsetHeight)"
    heights = browser.run(script)
    for value, height in zip(values, heights, strict=True):
        assert height == pytest.approx(value * max(heights) / max(values), abs=2)


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_values_can_be_read_without_tooltips(browser, page, size):
    browser.open(page, size).click("#sample summary")
    columns = browser.run("return document.querySelectorAll('.columns > *').length")
    assert len([text for text in browser.texts(".columns b") if text]) == columns > 30
    assert browser.run(OVERLAPS) == []


def test_values_are_printed(browser, page):
    values = browser.open(page).texts("#t1 .columns b")
    printed = text_of(browser.printed())
    for value in values:
        assert printed.count(value) >= values.count(value)


def test_a_small_share_is_a_short_bar(browser, page):
    browser.open(page)
    for bars in (".finding .track i", "#t3 .columns i"):
        lengths = browser.run(LENGTHS, bars)
        assert 0 < max(lengths) < 0.5, bars
    keywords = browser.run(LENGTHS, "#t3 .bars:first-child i")
    assert 0 < max(keywords) < 0.6


def test_an_interval_is_not_in_nested_brackets(browser, desk):
    write(desk, "data/comments.csv", range(400))
    desk.prepare()
    set_codebook(desk, "P|Price|What it costs\nD|Delivery|How it comes")
    label_all(desk, RULES, rest="other")
    review(desk)
    answer = "Many mind it (the price (not the box) is raised by {Price.share})."
    given = json.dumps({"answer": answer, "findings": []})
    reply = desk.ok("context", "report", "--conclusions", "-", stdin=given)
    text = browser.open(desk.project / reply["htmlPath"]).run("return document.body.innerText")
    assert re.search(r"is raised by \d+% as corrected, \d+–\d+%\)\.", text)
    assert not NESTED.search(text)


def test_findings_come_first_and_working_detail_is_folded(browser, page):
    browser.open(page)
    assert browser.is_in_view(".finding")
    assert [text[:10] for text in browser.texts(".finding h3")] == ["1The smell", "2So are le"]
    assert browser.texts("#appendix summary h2")[0] == "Notes, by engagement"
    assert browser.texts("#appendix :is(table, li, .tiles)") == []
    browser.click("#method_and_gaps summary")
    assert browser.texts("#method_and_gaps li")


def test_it_has_no_internal_ids_or_statuses(browser, shop):
    for note in ("a" * 24, "b" * 24):
        shop.add(note, f"Too dear, says {note[0]}")
    shop.prepare().save("a" * 24, ("Price", "negative", "rest"))
    browser.open(shop.desk.project / shop.report()["htmlPath"]).click("#units summary")
    notes = browser.find("#units").text
    assert "Title b" in notes
    assert not re.search(r"[0-9a-f]{15}|pending|completed|not started", notes, re.IGNORECASE)


@pytest.mark.parametrize(
    ("sizes", "lengths"),
    [
        ([40, 30, 50], [1, 1, 1]),
        ([1, 1, 50, 50], [3, 1]),
        ([50, 50, 1], [1, 2]),
        ([50, 0, 0, 50], [1, 2, 1]),
        ([20, 20, 5, 50], [3, 1]),
        ([50, 0, 5], [3]),
        ([3, 0, 4], [3]),
    ],
)
def test_periods_have_enough_people_or_none(sizes, lengths):
    people = {f"2025-{number:02}": size for number, size in enumerate(sizes, 1)}
    periods = readable_periods(list(people), lambda months: sum(map(people.get, months)), 30)
    assert [month for period in periods for month in period] == list(people)
    assert [len(period) for period in periods] == lengths
