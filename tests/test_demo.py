"""The demo tells its story briefly, and its figures bear out its scripted conclusions."""

from pathlib import Path

import openpyxl
import pytest
from pptx import Presentation

from tests.analysis.coding import query
from tests.desk import Desk
from voc_hooks.cli.demo.script import load_script


class Shown:
    """One run of the demo, for a user whose own settings would switch the guard off."""

    def __init__(self, desk, language):
        desk.set(VOC_LANG=language, VOC_MODE="off")
        desk.monkeypatch.setattr("tempfile.tempdir", str(desk.root))
        self.desk = desk
        self.language = language
        self.script = load_script(language)
        self.data = desk.ok("demo")
        self.left_behind = [*desk.project.iterdir(), *desk.data.glob("*")]


@pytest.fixture(scope="module", params=["en", "zh"])
def shown(request, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        return Shown(Desk(tmp_path_factory.mktemp("demo"), patch), request.param)


@pytest.fixture
def study(shown, desk):
    """A desk in the demo's project."""
    desk.monkeypatch.chdir(shown.data["projectPath"])
    return desk


def test_it_shows_the_checks_the_guard_and_the_handoff(shown):
    steps = shown.data["steps"]
    assert shown.script.invented_quote in steps["quote"]
    assert f"{shown.script.waves['spring']}.csv" in steps["refusal"]
    assert "84%" in steps["level"]
    assert steps["handoff"].startswith(
        {"zh": "# 新会话交接摘要", "en": "# Handoff"}[shown.language]
    )
    assert shown.script.question in steps["session"]
    assert shown.left_behind == []


def test_it_is_short_and_ends_with_the_files_to_open(shown):
    lines = shown.data["message"].splitlines()
    assert len(lines) < 55
    fields = ("slidesPath", "wordPath", "htmlPath", "exportPath")
    for line, field in zip(lines[-4:], fields, strict=True):
        assert line.endswith(shown.data[field])
        assert Path(shown.data[field]).is_file()


def test_the_slides_have_every_conclusion_brand_and_wave(shown):
    script = shown.script
    assert "\n- " not in shown.data["steps"]["report"]  # No part is listed as refused.
    slides = Presentation(shown.data["slidesPath"]).slides
    words = "".join(text for slide in slides for text in slide.element.xpath(".//a:t/text()"))
    expected = [finding.quote for finding in script.conclusions.findings]
    expected += [table.title for table in script.conclusions.tables]
    expected += [*script.brands.values(), *script.waves.values()]
    assert [each for each in expected if each not in words] == []


def test_the_export_has_every_review(shown):
    market = shown.script.market
    sheet = openpyxl.load_workbook(shown.data["exportPath"]).worksheets[0]
    assert sheet.max_row - 1 == len(market.waves) * sum(market.reviews.values())


def test_stinging_costs_the_most_stars_and_price_few(shown, study):
    themes = shown.script.themes
    drivers = study.ok("context", "drivers")["drivers"]
    costs = {each["theme"]: -each["effect"] for each in drivers if each["stance"] == "negative"}
    assert max(costs, key=costs.get) == themes["sting"].name
    assert costs[themes["price"].name] < 0.3


@pytest.mark.parametrize(
    ("theme", "stance", "brand"),
    [
        ("sting", "negative", "solara"),
        ("texture", "positive", "solara"),
        ("protection", "positive", "blueveil"),
    ],
)
def test_the_brand_that_a_finding_names_is_far_ahead(shown, study, theme, stance, brand):
    script = shown.script
    flags = ("--theme", script.themes[theme].name, "--stance", stance, "--by", "subject")
    people = {group["value"]: group["people"] for group in query(study, *flags)["groups"]}
    rates = {key: people[script.brands[key]] / size for key, size in script.market.reviews.items()}
    assert rates.pop(brand) > 1.5 * max(rates.values())
