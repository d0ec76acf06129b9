"""What users' own templates rely on: the blocks, the values and their fields."""

import re
from pathlib import Path

import pytest

from voc_hooks.report.render.templating import shipped

MANUAL = (Path(__file__).parents[2] / "docs/report.md").read_text(encoding="utf-8")
QUOTE = "id theme stance subject text likes date unit source href"
SHARE = "label records people base basePeople fraction share size filter"
SIZE = "records people units likes share size filter stances flags"
FIELDS = {
    "findings[0]": f"theme group stance segment claim {SIZE} quote against counterQuote action"
    " subject exhibit",
    "findings[0].quote": f"{QUOTE} before marked after unchecked isListed voice",
    "findings[0].stances[0]": "stance count people filter",
    "totals": "units records counted people likes base basePeople noise authors other uncoded"
    " completed awaiting",
    "sample": "period files pictures declared byDate byKeyword plantedCount planted thinCount thin",
    "themes[0]": f"rank theme group definition {SIZE} byAuthors isDetailed quotes chart byUnit"
    " byDate byKeyword",
    "themes[0].byDate[0]": "label count share filter",
    "themes[0].chart": "months top caution",
    "themes[0].chart.top": f"{SHARE} isThin",
    "themeGroups[0]": "group members",
    "trends": "named verdict note",
    "trends.named[0]": "theme stance title direction text before after turn chart",
    "trends.named[0].before": SHARE,
    "segments": "named verdict note",
    "segments.named[0]": "theme stance title field value share size direction text bars",
    "segments.named[0].bars[0]": f"{SHARE} isNamed",
    "terms[0]": "term aliases records people likes byAuthors filter",
    "hashtags[0]": "tag notes likes records filter",
    "units[0]": "id name rank status date keyword records collected declared likes collects"
    " engagement isThin themes brief ideas promotion quote filter",
    "ideas[0]": "text unit others filter",
    "questions[0]": "text unit",
    "evidence": "rows isWhole",
    "evidence.rows[0]": QUOTE,
}


def documented(opening):
    """List the names in the paragraph of the manual that starts with these words."""
    paragraph = MANUAL[MANUAL.index(opening) :].split("\n\n")[0]
    return re.findall(r"`(\w+)`", paragraph)


def blocks_of(kind):
    blocks = documented("The blocks are")
    if kind == "html":
        return blocks
    return [name for name in blocks if name not in ("style", "evidence")]


def use(shop, kind, template):
    shop.desk.write(f".claude/voc-templates/report.{kind}", template)
    shop.report()
    return shop.page if kind == "html" else shop.markdown


@pytest.mark.parametrize("kind", ["md", "html"])
def test_a_whole_copy_gives_the_same_file(coded, kind):
    coded.report()
    ours = coded.page if kind == "html" else coded.markdown
    assert use(coded, kind, shipped(f"report.{kind}")) == ours


def test_a_copy_may_name_the_scripts_hash_in_either_way(coded):
    first, second = use(coded, "html", "{{ listingScriptHash }} {{ scriptHash }}").split()
    assert first == second
    assert first.startswith("sha256-")


@pytest.mark.parametrize("kind", ["md", "html"])
def test_each_documented_block_can_be_replaced(coded, kind):
    names = blocks_of(kind)
    assert len(names) >= 12
    # `remarks` stands within `units`, so that block must keep its own text.
    blocks = [f"{{% block {name} %}}«{name}»{{{{ super() }}}}{{% endblock %}}" for name in names]
    text = use(coded, kind, f'{{% extends "report.{kind}" %}}' + "".join(blocks))
    assert sorted(re.findall(r"«(\w+)»", text)) == sorted(names)
    assert re.search("«units».*People talk", text, re.DOTALL)
    emptied = f'{{% extends "report.{kind}" %}}{{% block units %}}{{% endblock %}}'
    assert "People talk" not in use(coded, kind, emptied)


@pytest.mark.parametrize("kind", ["md", "html"])
def test_each_documented_value_is_there(coded, kind):
    names = documented("The values are")
    assert len(names) >= 26
    template = "".join(f"{{% if {name} is defined %}}{name} {{% endif %}}" for name in names)
    assert use(coded, kind, template).split() == names


def test_the_values_keep_their_fields(desk):
    from tests.report.market import Market

    Market(desk, "en")
    template = "".join(f"{{{{ {value}|join(' ') }}}}\n" for value in FIELDS)
    data = desk.ok("context", "report", "--template", desk.write("own.md", template))
    lines = desk.text(data["reportPath"]).splitlines()
    for (value, fields), line in zip(FIELDS.items(), lines, strict=True):
        assert set(fields.split()) <= set(line.split()), value
