"""Subjects beside the other fields, against counts that are made apart from the product."""

import json
import re

from tests.analysis.coding import label_all, query, save, set_codebook, sizes, texts_of
from tests.analysis.test_facets import answer_all, answer_line, ask
from tests.analysis.test_subjects import LIST, RULES, THEMES, by_subject, give_subjects, study
from tests.report import waves
from tests.report.phones import Phones
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.crosstab import crosstab
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.operations.caller import Caller

BRANDS = ("vivo", "Huawei", "Xiaomi")
OF_TWO_BRANDS = {"dear": "P-@Acme P-@Bolt", "stinks": "S-@Acme S+@Bolt"}


def test_a_cross_tab_by_subject_equals_a_separate_count(desk):
    phones = Phones(desk)
    with Caller(str(desk.project)) as caller, caller.task() as task, counting(task) as store:
        counter = FigureCounter(task, store)
        table = crosstab(counter, Query(by=("subject", "theme")))
        by_region = crosstab(counter, Query(by=("region", "theme")))
    for theme in ("Camera", "Battery", "Price"):
        for brand in BRANDS:
            figure = table.cells[brand, theme].figure
            assert figure.count.people == phones.people(theme, None, brand)
        north = [each for each in phones.comments if each.region == "North"]
        records = sum(any(label[0] == theme for label in each.labels) for each in north)
        assert by_region.cells["North", theme].figure.count.records == records


def test_one_save_holds_subjects_and_a_facets_answers(desk):
    study(desk)
    ask(desk)
    unit = desk.ok("context", "next")["unitId"]
    refs = {text: ref for ref, text in texts_of(desk, unit).items()}
    both = refs["小米续航不如华为"]
    lines = f"{both}续-@小米续+@华为,rest other\n阶段: {both} 买过, rest ?"
    assert "error" not in save(desk, unit, lines)
    assert by_subject(desk, "--where", "阶段=买过") == {"小米": 1, "华为": 1}
    assert sizes(desk, "阶段", "--theme", "续航")["买过"] == 1


def test_a_users_own_column_called_subject_keeps_its_name(desk):
    rows = [(f"小米续航不如华为，第{n}次说", ("math", "art")[n % 3 == 0]) for n in range(30)]
    desk.table("data/a.csv", ("content", "subject"), *rows)
    desk.prepare(name="手机")
    desk.ok("context", "columns", "--set", "subject=attribute")
    set_codebook(desk, THEMES)
    give_subjects(desk, LIST)
    label_all(desk, RULES)
    assert sizes(desk, "subject") == {"math": 20, "art": 10}
    assert sizes(desk, "@subject", "--where", "subject=art") == {"小米": 10, "华为": 10}


def test_waves_and_cited_tables_count_a_theme_of_two_subjects_once(desk):
    waves.deliver(desk, "may.csv", waves.reviews(5))
    desk.prepare()
    set_codebook(desk, waves.CODEBOOK)
    give_subjects(desk, ["Acme", "Bolt"])
    waves.code(desk, OF_TWO_BRANDS)
    waves.conclude(desk)
    waves.deliver(desk, "june.csv", waves.reviews(6, dear=42))
    desk.prepare()
    waves.code(desk, OF_TWO_BRANDS)
    first, second, *_ = waves.cells(waves.wave_section(desk), "Price")
    assert first.startswith("7%") and second.startswith("21%")

    ask(desk, "Season", ("--value", "early: in May", "--value", "late: in June"))
    answer_all(desk, lambda texts: answer_line(texts, {"Bottle 5x": "early", "Bottle 6x": "late"}))
    tables = [{"title": f"By {by}", "theme": "Price", "by": by} for by in ("wave", "Season")]
    given = json.dumps({"answer": "It is the price.", "tables": tables})
    desk.ok("context", "report", "--conclusions", "-", stdin=given)
    section = waves.markdown(desk).split("## Comparisons")[1].split("\n## ")[0]
    for table in section.split("**By ")[1:]:
        assert re.findall(r"\((\d+)/200\)", table) in (["14", "42"], ["42", "14"])
    assert section.count("**By ") == 2


def test_drivers_and_spam_count_a_theme_of_two_subjects_once(desk):
    rows = [
        (f"Take {n}: {'fine' if n % 4 else 'dear'}", 4 + n % 3 % 2 - 2 * (n % 4 == 0))
        for n in range(120)
    ]
    desk.table("data/a.csv", ("review", "rating"), *rows)
    desk.prepare()
    set_codebook(desk, waves.CODEBOOK)
    give_subjects(desk, [{"subject": name, "own": True} for name in ("Acme", "Bolt")])
    waves.code(desk, OF_TWO_BRANDS)
    (price,) = desk.ok("context", "drivers")["drivers"]
    assert (price["records"], round(price["effect"])) == (30, -2)
    assert desk.ok("context", "spam", "--text", "dear")["records"] == 30
    assert query(desk)["total"]["records"] == 90


def test_a_rating_column_is_compared_once(desk):
    rows = [(f"第{n}次说，{'掉电快' if n % 2 else '还行'}", 1 if n % 2 else 5) for n in range(120)]
    desk.table("data/a.csv", ("评论内容", "评分"), *rows)
    desk.prepare(name="手机")
    set_codebook(desk, THEMES)
    label_all(desk, {"掉电": "续-"}, rest="other")
    (compared,) = re.findall("比较过的维度：.*", waves.markdown(desk))
    assert compared.count("评分") == 1


def test_a_quote_says_its_subject_and_never_stands_for_the_rival(desk):
    study(desk)
    rules = {"不如": "续-@小米*+@华为“小米续航不如”", "真香": "*+@华为", "掉电": "续-@小米“掉电快”"}
    label_all(desk, rules)
    digest = desk.run("context", "report", "--digest")["assistantMessage"]
    assert "negative@小米:“12掉电快”" in digest
    assert "positive@华为:“华为真香”" in digest
