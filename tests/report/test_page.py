"""The page in Chromium and Firefox: at a desk, on a phone and on paper."""

import re
import shutil

import pytest
from selenium.webdriver.common.keys import Keys

from tests.report.browsers import DESKTOP, PHONE
from tests.report.conftest import HOSTILE, A, B
from tests.report.market import EMPTY_MONTH
from voc_hooks.report.model import records

# Follows links that state a figure, and returns those whose list gives another.
FOLLOW_LINKS = """
const links = [...document.querySelectorAll("a[data-records], a[data-people]")];
history.pushState = () => {};  // Browsers allow only so many in a few seconds.
const wrong = links.flatMap((link) => {
  link.click();
  const shown = document.getElementsByName("shown")[0].value;
  const [records, , people] = shown.replaceAll(",", "").match(/\\d+/g);
  const agrees = (link.dataset.records ?? records) === records &&
    (link.dataset.people ?? people) === people;
  return agrees ? [] : [[link.outerHTML, records, people]];
});
return [links.length, wrong];
"""
# Texts that are cut off, stick out of the window, or are squeezed to a character or two a line.
BADLY_SET = """
const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
const found = [];
while (walker.nextNode()) {
  const text = walker.currentNode.data.trim(), range = new Range();
  let box = walker.currentNode.parentElement;
  if (!text || !box.checkVisibility() || box.closest("select")) continue;
  while (getComputedStyle(box).display.match(/^(inline|contents)$/)) box = box.parentElement;
  range.selectNode(walker.currentNode);
  const lines = new Set([...range.getClientRects()].map((line) => Math.round(line.top))).size;
  const right = range.getBoundingClientRect().right;
  const sticksOut = right > Math.min(innerWidth, box.getBoundingClientRect().right + 2);
  if (sticksOut || (lines > 2 && text.length < 4 * lines)) found.push(text);
}
return found;
"""


def listed(browser):
    return int(re.match(r"[\d,]+", browser.find("[name=shown]").text)[0].replace(",", ""))


def text_of(pdf):
    return "".join("".join(page.get_textpage().get_text_range().split()) for page in pdf)


def test_each_figure_leads_to_as_many_records(browser, market):
    count, wrong = browser.open(market.page).run(FOLLOW_LINKS)
    assert count > 400 and wrong == []


def test_it_finds_every_comment_once_when_sent_alone(browser, market, tmp_path):
    browser.open(shutil.copy(market.page, tmp_path / "sent.html"))
    assert browser.find("[name=shown]").text.startswith("10,000 of 10,000 records")
    addresses = browser.run("return [...document.links].map((link) => link.getAttribute('href'))")
    assert {address[0] for address in addresses} == {"#"}
    for word in ("SOLARA", "link pls", "blueveil|ghost"):
        browser.open(tmp_path / "sent.html").find("[name=words]").send_keys(word)
        found = [each for each in market.comments if re.search(word, each.text, re.IGNORECASE)]
        assert listed(browser) == len(found)
        assert browser.texts("#records .words")[0] == max(found, key=lambda each: each.likes).text
        assert {mark.lower() for mark in browser.texts("#records mark")} == set(
            re.split("[| ]", word.lower())
        )


def test_the_filters_add_up(browser, market):
    note = market.viral
    browser.open(market.page).click("#evidence summary")
    steps = [
        ("theme", "Price", lambda each: "price" in each.labels),
        ("stance", "Negative", lambda each: each.labels["price"] == "negative"),
        ("from", "2025-10", lambda each: each.month >= "2025-10"),
        ("to", "2025-11", lambda each: each.month <= "2025-11"),
        ("f1", "North", lambda each: each.region == "North"),
        ("note", market.words["viral"][:59] + "…", lambda each: each.note == note),
    ]
    found = market.comments
    for name, value, holds in steps:
        browser.choose(name, value)
        found = list(filter(holds, found))
        assert listed(browser) == len(found) > 0
    assert sorted(browser.texts("#records .words")) == sorted(each.text for each in found)
    browser.click("[name=clear]")
    browser.click("#more")
    assert (listed(browser), len(browser.texts("#records li"))) == (10_000, 250)
    browser.choose("sort", "Oldest")
    assert "2024-01-02" in browser.texts("#records .facts")[0]
    browser.choose("from", EMPTY_MONTH)
    browser.choose("to", EMPTY_MONTH)
    assert listed(browser) == 0


def test_authors_words_are_a_click_away(browser, market):
    browser.open(market.page).find("[name=words]").send_keys("comparison is coming")
    assert listed(browser) == 0
    browser.click("#others a")
    assert browser.texts("#records .words") == [market.words["reply"]]


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
def test_back_keeps_the_filter_and_the_list_in_step(browser, market, size):
    def state():
        return (
            browser.chosen("theme"),
            browser.chosen("stance"),
            listed(browser),
            browser.texts("#records li")[0],
        )

    states = [state() for _ in [browser.open(market.page, size)]]
    browser.click(".finding .figure")
    assert state()[:2] == ("Stinging eyes", "Negative") and browser.is_in_view("#records li")
    states.append(state())
    if size == PHONE:
        browser.click("[name=unfold]")
    browser.choose("theme", "Price")
    states.append(state())
    browser.click("nav a[href='#themes']")
    states.append(state())
    assert states[-1] == states[-2]
    browser.click("blockquote .source")
    assert (
        listed(browser) == 1
        and browser.texts("blockquote q")[0] in browser.texts("#records .words")[0]
    )
    for expected in reversed(states):
        browser.driver.back()
        browser.wait_for(lambda: state() == expected)  # noqa: B023
    browser.wait_for(lambda: browser.is_in_view(".finding .figure"))
    browser.driver.forward()
    browser.wait_for(lambda: state() == states[1])
    browser.driver.refresh()
    assert state() == states[1]


def test_a_typed_word_is_one_step_back(browser, market):
    browser.open(market.page).find("[name=words]").send_keys("ghost", Keys.ENTER)
    assert 0 < listed(browser) < 1_000
    browser.driver.back()
    browser.wait_for(lambda: listed(browser) == 10_000)
    assert browser.find("[name=words]").get_property("value") == ""


@pytest.mark.parametrize("size", [DESKTOP, PHONE])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_no_text_is_cut_off_or_squeezed(browser, markets, language, size):
    market = markets(language)
    browser.open(market.page, size).run(
        "for (const each of document.querySelectorAll('details')) each.open = true"
    )
    assert browser.run(BADLY_SET) == []
    assert browser.run("return document.documentElement.scrollWidth <= innerWidth")
    text = browser.run("return document.body.innerText")
    assert market.words["viral"] in text and not re.search(
        r"[0-9a-f]{15}|\bunits?\b|单元", text, re.IGNORECASE
    )


def test_findings_are_grouped_and_their_bars_show_their_sizes(browser, market):
    browser.open(market.page)
    assert browser.texts("#findings .group") == []
    bars = "[...document.querySelectorAll('.finding .figure')]"
    pixels = browser.run(
        f"return {bars}.map((bar) => bar.querySelector('i').offsetWidth / bar.dataset.people)"
    )
    assert len(pixels) == 6 and max(pixels) / min(pixels) < 1.02
    assert browser.run("return document.querySelectorAll('#t1 .columns > *').length") == 24
    assert browser.find("#t1 .columns .empty").get_attribute("title") == EMPTY_MONTH


@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_leftover_filter_is_not_printed(browser, markets, language):
    market = markets(language)
    whole = browser.open(market.page).printed()
    browser.click(".finding .figure")
    browser.click("nav a[href='#themes']")
    assert len(browser.printed()) == len(whole) <= 20
    if (browser.driver.name, language) != (
        "firefox",
        "zh",
    ):  # Its PDFs keep the shapes of Chinese, and not the text.
        assert "".join(market.words["viral"].split())[-12:] in text_of(whole)


def test_no_script_comes_alive(browser, hostile):
    browser.open(hostile.desk.project / hostile.data["htmlPath"])
    assert (browser.driver.title, browser.run("return document.images.length")) == (
        "<b>Reviews</b>",
        0,
    )
    browser.choose("theme", HOSTILE[0][:70])
    assert browser.texts("#records .words") == [HOSTILE[0]]
    for word, count in (("</script><img", 1), ("](javascript", 1), (".*", 0), ("\\", 0)):
        browser.open(hostile.desk.project / hostile.data["htmlPath"]).find(
            "[name=words]"
        ).send_keys(word)
        assert listed(browser) == count


def test_a_persons_label_shows(browser, coded):
    (record,) = coded.desk.ok("context", "query", "--text", "train")["records"]
    coded.desk.ok("context", "label", record["id"], "Smell", "--stance", "request")
    browser.open(coded.desk.project / coded.report()["htmlPath"], address="#evidence?by=person")
    assert browser.texts("#records .chip") == ["Smell · Request · labelled by a person"]


def test_beyond_its_bound_it_says_what_is_left_out(browser, shop, monkeypatch):
    monkeypatch.setattr(records, "MOST_OF_CUSTOMERS", 3)
    for number in range(5):
        shop.add(B, f"Unread {number}", likes=100 + number)
    shop.add(A, "Too dear")
    shop.prepare().save(A, ("Price", "negative", ["Too dear"]))
    browser.open(shop.desk.project / shop.report()["htmlPath"])
    assert browser.texts("#records .words") == ["Unread 4", "Unread 3", "Too dear"]
    assert "holds 9 of 12 records" in browser.find("#evidence .caution").text
