"""The page's list as a client uses it: printed, searched, in a new tab and on a phone."""

import json
import re

import pytest
from selenium.webdriver import ActionChains
from selenium.webdriver.common.keys import Keys

from tests.desk import Desk
from tests.report.browsers import PHONE
from tests.report.conftest import HEADER, Shop, checkpoint
from tests.report.test_page import listed, text_of
from voc_hooks.report.render import listing

NOTES = [f"{number:02}" * 12 for number in range(10, 50)]
DEAR = [f"Too dear, says buyer{number:03}" for number in range(405)]
REPLIES = [f"It is not dear, reply {number}" for number in range(6)]
REMARKS = [
    "I don’t like the pump",
    "They don't ship here",
    "真的好用！ＳＰＦ５０，会回购",
    "一般般!spf50,不回购",
    "ｶﾞﾗｽ bottle… so heavy[笑哭R]",
    "The pump broke, and the bottle leaks",
    "La Roche is better",
    "Roche sent a vanilla one",
    "Ｌａ Ｒｏｃｈｅ again",
]
CONCLUSIONS = {
    "answer": "价格是主要顾虑。",
    "terms": {"La Roche": []},
    "findings": [{"theme": "Price", "stance": "negative", "claim": "嫌贵", "action": "出小包装"}],
}
IS_WHOLLY_ON_SCREEN = """
const box = arguments[0].getBoundingClientRect();
const middle = document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2);
const fits = box.left >= 0 && box.right <= innerWidth && box.top >= 0 && box.bottom <= innerHeight;
return fits && arguments[0].contains(middle);
"""


def write_study(desk):
    """Write 40 notes. All have complaints of the price, and the first has the other texts too."""
    shop = Shop(desk)
    notes = [(note, f"Review{note[:2]}", "Tried it", "writer") for note in NOTES]
    desk.table("data/notes.csv", ("note_id", "title", "desc", "user_id"), *notes)
    for number, text in enumerate(DEAR):
        shop.add(NOTES[number % 40], text, likes=number, date=f"2026-0{number % 3 + 1}-05")
    for text in REPLIES:
        shop.add(NOTES[0], text, user="writer")
    for text in REMARKS:
        shop.add(NOTES[0], text)
    rows = [(*row, ("North", "South")[number % 2]) for number, row in enumerate(shop.rows)]
    desk.table("data/comments.csv", (*HEADER, "region"), *rows)


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        desk = Desk(tmp_path_factory.mktemp("list"), patch)
        write_study(desk)
        desk.prepare("--question", "大家为什么不买？", name="防晒口碑")
        for note in NOTES:
            dear = [ref for text, ref in desk.refs(note).items() if "dear" in text]
            findings = [{"theme": "Price", "stance": "negative", "refs": dear}]
            if note == NOTES[0]:
                findings.append({"theme": "other", "refs": "rest"})
            assert "error" not in checkpoint(desk, note, f"Brief{note[:2]}.", findings)
        conclusions = desk.write("conclusions.json", json.dumps(CONCLUSIONS))
        data = desk.ok("context", "report", "--conclusions", conclusions)
        return desk.project / data["htmlPath"]


def buyers_on_paper(browser):
    return re.findall(r"buyer\d{3}", text_of(browser.printed()))


def search(browser, page, words):
    browser.open(page).find("[name=words]").send_keys(words)
    return sorted(browser.texts("#records .words"))


def is_on_screen(browser, selector):
    return browser.run(IS_WHOLLY_ON_SCREEN, browser.find(selector))


def test_the_button_prints_the_whole_list(browser, page):
    browser.open(page).run("window.print = () => {}")
    browser.choose("theme", "Price")
    browser.click("[name=print]")
    assert len(set(buyers_on_paper(browser))) == 405


def test_the_browser_prints_the_whole_list_that_is_on_screen(browser, page):
    browser.open(page).click(".finding a[data-records]")
    assert buyers_on_paper(browser) == [text[-8:] for text in reversed(DEAR)]
    assert len(browser.texts("#records li")) == 50
    assert is_on_screen(browser, "#records li")


def test_the_printed_list_names_its_filters(browser, page):
    browser.open(page, address="#evidence?words=buyer00&from=2026-02&to=2026-02")
    text = text_of(browser.printed())
    assert text.count("comments.csv") == 3
    assert text.count("buyer00") == 3 + 1
    assert text.count("2026-02") == 3 + 2


def test_the_paper_says_how_many_records_it_leaves_out(browser, coded, monkeypatch):
    monkeypatch.setattr(listing, "_MOST_PRINTED", 4)
    browser.open(coded.desk.project / coded.report()["htmlPath"], address="#evidence")
    text = text_of(browser.printed())
    assert text.count("comments.csv") == 4
    assert "first4of9records" in text
    assert "leavesout5" in text
    assert len(browser.texts("#records li")) == 9


def test_the_printed_report_has_its_folded_parts(browser, page):
    text = text_of(browser.open(page).printed())
    assert len(set(re.findall(r"Brief\d\d", text))) == 40
    assert browser.run("return document.querySelectorAll('details[open]').length") == 0


def test_the_printed_report_says_that_it_has_no_list(browser, coded):
    browser.open(coded.desk.project / coded.report()["htmlPath"])
    assert "Thelistofrecordsisnotprinted" in text_of(browser.printed())
    assert "is not printed" not in browser.run("return document.body.innerText")


def test_printed_quotes_have_their_file_and_row(browser, page):
    text = text_of(browser.open(page).printed())
    assert len(browser.texts("q")) > 1
    for quote in browser.texts("q"):
        row = DEAR.index(quote) + 2
        words = "".join(quote.split())
        assert re.search(rf"{words}.{{0,60}}comments\.csv\D{{0,6}}{row}", text)


def test_opening_a_quote_leaves_later_filters_to_the_customers(browser, page):
    browser.open(page).click("blockquote a.source")
    assert listed(browser) == 1
    browser.choose("theme", "Price")
    assert listed(browser) == 405


def test_an_authors_quote_opens_and_changes_no_later_count(browser, shop):
    note = "a" * 24
    shop.add(note, "Too dear")
    shop.add(note, "It is on sale today", "writer")
    quote = {"quote": "on sale today"}
    shop.prepare().save(note, ("Price", "neutral", ["Too dear", "It is on sale today"], quote))
    browser.open(shop.desk.project / shop.report()["htmlPath"]).click("#units summary")
    browser.click("#units a.source")
    assert browser.texts("#records .words") == ["It is on sale today"]
    browser.choose("theme", "Price")
    assert browser.texts("#records .words") == ["Too dear"]


@pytest.mark.parametrize(
    "link", [".finding a[data-records]", "blockquote a.source", "#terms td a", "#records .facts a"]
)
def test_a_copied_link_keeps_its_filter(browser, page, link):
    address = browser.open(page).find(link).get_dom_attribute("href")
    browser.click(link)
    clicked = browser.texts("[name=shown], #records li")
    browser.open(page, address=address)
    assert browser.texts("[name=shown], #records li") == clicked
    assert browser.is_in_view("#records li")


def test_a_link_opens_in_a_new_tab_with_its_filter(browser, page):
    driver = browser.driver
    first = driver.current_window_handle
    link = browser.open(page).find(".finding a[data-records]")
    ActionChains(driver).key_down(Keys.CONTROL).click(link).key_up(Keys.CONTROL).perform()
    assert listed(browser) == len(DEAR + REMARKS)
    browser.wait_for(lambda: len(driver.window_handles) == 2)
    driver.switch_to.window(next(each for each in driver.window_handles if each != first))
    try:
        browser.wait_for(lambda: browser.texts("#records li"))
        assert listed(browser) == 405
    finally:
        driver.close()
        driver.switch_to.window(first)


def test_the_address_keeps_the_filter_after_a_step_through_the_menu(browser, page):
    browser.open(page).choose("theme", "Price")
    browser.click("nav a[href='#themes']")
    browser.click("nav a[href='#evidence']")
    browser.wait_for(lambda: browser.driver.current_url.endswith("#evidence?theme=1"))


@pytest.mark.parametrize(
    ("words", "marks"),
    [
        ("don't", ["don't", "don’t"]),
        ("DON’T", ["don't", "don’t"]),
        ("!spf50,", ["!spf50,", "！ＳＰＦ５０，"]),
        ("！ｓｐｆ５０，", ["!spf50,", "！ＳＰＦ５０，"]),
        ("ガラス", ["ｶﾞﾗｽ"]),
        ("... heavy", ["heavy", "…"]),
    ],
)
def test_search_finds_and_marks_a_word_however_it_is_written(browser, page, words, marks):
    search(browser, page, words)
    assert sorted(browser.texts("#records mark")) == marks


@pytest.mark.parametrize(
    ("words", "found"),
    [
        ("bottle pump", [5]),
        ("回购\u3000好用", [2]),
        ("bottle pump ｜ ship", [1, 5]),
        ("la roche", [6, 7, 8]),
        ("“la roche”", [6, 8]),
        ('"la roche" better', [6]),
        ('"la roch', [6, 7, 8]),
    ],
)
def test_search_asks_for_several_words(browser, page, words, found):
    assert search(browser, page, words) == sorted(REMARKS[place] for place in found)


def test_a_keyword_leads_to_just_the_records_that_were_counted(browser, page):
    counted = int(browser.open(page).find("#terms td a").text)
    browser.click("#terms td a")
    assert listed(browser) == counted
    assert browser.texts("#records mark") == ["La Roche"]


def test_a_phone_shows_the_whole_menu(browser, page):
    browser.open(page, (320, 568))
    assert browser.texts("nav a")[-1] == "全部记录"
    for place in range(len(browser.texts("nav a"))):
        assert is_on_screen(browser, f"nav a:nth-child({place + 1})")
    browser.click("nav a[href='#evidence']")
    assert is_on_screen(browser, "#evidence h2")


@pytest.mark.parametrize("link", ["blockquote a.source", ".finding a[data-records]"])
def test_a_phone_shows_the_record_that_a_link_leads_to(browser, page, link):
    browser.open(page, (360, 560)).click(link)
    assert is_on_screen(browser, "#records li")


def test_a_phone_names_the_folded_filters_and_unfolds_them(browser, page):
    browser.open(page, PHONE, "#evidence?theme=1&f0=0")
    assert len(browser.texts("#chosen span")) == 2
    browser.click("[name=unfold]")
    browser.choose("from", "2026-03")
    assert 0 < listed(browser) < 405 / 2
    assert is_on_screen(browser, "#records li")


def test_the_list_shows_no_ids_or_sticker_codes(browser, page):
    search(browser, page, "heavy")
    text = browser.run("return document.getElementById('evidence').textContent")
    assert "so heavy" in text
    assert not re.search(r"R\]|[0-9a-f]{12}|已完成", text)


def test_a_keyword_within_a_sticker_still_leads_to_its_records(browser, shop):
    note = "a" * 24
    for text in ("被种草了", "买它[种草R]", "[笑哭R]"):
        shop.add(note, text)
    shop.prepare().save(note, ("Price", "negative", ["被种草了"]))
    conclusions = json.dumps(CONCLUSIONS | {"terms": {"种草": []}})
    data = shop.report("--conclusions", shop.desk.write("conclusions.json", conclusions))
    browser.open(shop.desk.project / data["htmlPath"])
    assert browser.texts("#records .words") == ["被种草了", "买它", "(a sticker)"]
    assert browser.texts("#terms td a") == ["2"]
    browser.click("#terms td a")
    assert browser.texts("#records .words") == ["被种草了", "买它"]
