"""Users' templates for the first release. Its own two stand in `first_release`, as a user may have copied them."""

import re
from pathlib import Path

import pytest

RELEASE = Path(__file__).with_name("first_release")
BLOCKS = ("head", "findings", "sample", "themes", "units", "questions", "method")


def released(kind):
    return (RELEASE / f"report.{kind}").read_text(encoding="utf-8")


def extending(kind, *names):
    """With those blocks copied from the release, so that they call our macros."""
    blocks = (
        re.search(rf"{{% block {name} %}}.*?{{% endblock %}}", released(kind), re.DOTALL)[0]
        for name in names
    )
    return "\n".join([f'{{% extends "report.{kind}" %}}', *blocks])


def use(shop, kind, template):
    shop.desk.write(f".claude/voc-templates/report.{kind}", template)
    data = shop.report()
    shop.path = shop.desk.project / data["htmlPath"]
    return shop.page if kind == "html" else shop.markdown


@pytest.mark.parametrize("language", ["en", "zh"])
@pytest.mark.parametrize("kind", ["md", "html"])
def test_a_whole_copy_and_copied_blocks_render(coded, kind, language):
    coded.desk.set(VOC_LANG=language)
    for template in (released(kind), extending(kind, *BLOCKS)):
        text = use(coded, kind, template)
        assert all(
            words in text
            for words in ("What it costs", "Too expensive", "Title a", "2026-06", "sunscreen")
        )
        assert "{" not in re.sub(r"<(style|script)\b.*?</\1>", "", text, flags=re.DOTALL)


@pytest.mark.parametrize("kind", ["md", "html"])
def test_each_block_can_be_emptied_or_added_to(coded, kind):
    blocks = "".join(f"{{% block {name} %}}«{name}»{{% endblock %}}" for name in BLOCKS)
    text = use(coded, kind, f'{{% extends "report.{kind}" %}}{blocks}')
    assert sorted(re.findall(r"«(\w+)»", text)) == sorted(BLOCKS) and "People talk" not in text
    added = f'{{% extends "report.{kind}" %}}{{% block units %}}{{{{ super() }}}}Our remark{{% endblock %}}'
    assert re.search("People talk.*Our remark", use(coded, kind, added), re.DOTALL)


def test_the_values_keep_their_fields(coded):
    fields = {
        "findings[0]": "theme stance claim size stances quote against counterQuote flags action",
        "findings[0].quote": "id theme stance text likes date unit source href",
        "findings[0].stances[0]": "stance count",
        "totals": "units records counted people likes noise authors other uncoded completed",
        "sample": "period files pictures declared byDate byKeyword plantedCount planted thinCount thin",
        "themes[0]": "rank theme definition records people units likes share size stances byAuthors flags isDetailed"
        " quotes byUnit byDate byKeyword",
        "themes[0].byDate[0]": "label count share",
        "units[0]": "id name status date keyword records collected declared isThin themes brief quote",
        "evidence": "rows isWhole",
        "evidence.rows[0]": "id theme stance text likes date unit source href",
    }
    lines = use(
        coded, "md", "".join(f"{{{{ {value}|join(' ') }}}}\n" for value in fields)
    ).splitlines()
    assert [
        set(own.split()) - set(line.split())
        for own, line in zip(fields.values(), lines, strict=True)
    ] == [set()] * len(fields)


@pytest.mark.parametrize(
    "template", [released("html"), extending("html", *BLOCKS, "evidence")], ids=["copy", "blocks"]
)
def test_the_releases_table_still_filters(browser, coded, template):
    use(coded, "html", template)
    assert len(browser.open(coded.path).texts("#evidence tbody tr")) == 8
    browser.choose("theme", "Price")
    browser.choose("stance", "Positive")
    assert browser.texts("#evidence .words") == ["Cheaper than the others"]
    browser.click("a[data-show=Texture]")
    assert len(browser.texts("#evidence tbody tr")) == 2
    browser.click(".finding a.source")
    assert "Too expensive" in browser.texts("tr:target .words")[0]


def test_the_releases_links_lead_into_our_list(browser, coded):
    use(coded, "html", extending("html", *BLOCKS))
    browser.open(coded.path).click("a[data-show=Texture]")
    assert browser.texts("#records .words") == ["Light on the skin", "Sticky, and it smells"]
    browser.click(".finding a.source")
    assert browser.texts("#records .words") == ["Too expensive for the size"]
