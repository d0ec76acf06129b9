"""The slides: what they say, where it stands, and what becomes of a user's template."""

import io
import re
import subprocess
from dataclasses import replace
from functools import cache
from itertools import combinations
from typing import NamedTuple
from zipfile import ZipFile

import pytest
from lxml import etree
from pptx import Presentation
from pptx.enum.text import MSO_ANCHOR
from pptx.util import Pt

from tests.desk import Desk
from tests.report import odd_slide_templates as odd
from tests.report.agency_parts import saved
from tests.report.agency_templates import SAMPLE, SLIDE_TEMPLATES, template
from tests.report.big_task import big_task, small_task
from tests.report.conftest import NOTES
from tests.report.office import needs_office, pdf_of
from voc_hooks.operations import reporting
from voc_hooks.report.model.exhibit import (
    Cell,
    Column,
    Exhibit,
    ExhibitRow,
)
from voc_hooks.report.model.repeats import ShortSection
from voc_hooks.report.model.shares import OneNotePeak
from voc_hooks.report.render.measure import text_width
from voc_hooks.report.render.office.package import UnusableTemplate
from voc_hooks.report.render.phrases import phrase_lines
from voc_hooks.report.render.sentences import sentences_of, split_claim
from voc_hooks.report.render.slides.deck import slides
from voc_hooks.report.render.slides.text import SlideText, shortened

DESIGNS = ["own", *SLIDE_TEMPLATES, *odd.USABLE]
STUDIES = {"small": small_task, "big": big_task}


class Edges(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    def holds(self, other, slack=0.5):
        is_across = self.left - slack <= other.left and other.right <= self.right + slack
        return is_across and self.top - slack <= other.top and other.bottom <= self.bottom + slack

    def overlaps(self, other):
        across = min(self.right, other.right) - max(self.left, other.left)
        return across > 0.5 and min(self.bottom, other.bottom) - max(self.top, other.top) > 0.5


def edges(shape):
    sides = (shape.left, shape.top, shape.left + shape.width, shape.top + shape.height)
    return Edges(*(side / Pt(1) for side in sides))


def model_of(run):
    """Give the model of the last report that `run` writes."""
    built = []
    build = reporting.build_report

    def keeping(*arguments):
        built.append(build(*arguments))
        return built[-1]

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(reporting, "build_report", keeping)
        run()
    return built[-1]


@pytest.fixture(scope="module")
def study(tmp_path_factory):
    @cache
    def made(size, language):
        with pytest.MonkeyPatch.context() as patch:
            desk = Desk(tmp_path_factory.mktemp("study"), patch)
            return model_of(lambda: STUDIES[size](desk, language))

    return made


def written(report, design="own"):
    if design == "own":
        return slides(report, None)
    if design in odd.USABLE:
        return slides(report, odd.odd_template(design))
    return slides(report, template(design))


def deck_of(report, design="own"):
    return Presentation(io.BytesIO(written(report, design)))


def text_on(slide):
    paragraphs = slide.element.xpath(".//a:p")
    return "\n".join("".join(each.xpath(".//a:t/text()")) for each in paragraphs)


def is_whole_in(deck, action):
    """Its sentences may be on several slides."""
    shown = "\n".join(map(text_on, deck.slides))
    return all(sentence in shown for sentence in sentences_of(action))


def rows_on(slide):
    return [[cell.text for cell in row.cells] for row in named(slide, "Lines").table.rows]


def notes_of(slide):
    return slide.notes_slide.notes_text_frame.text


def titles(deck):
    return [slide.shapes.title.text for slide in deck.slides]


def named(slide, name):
    return next(shape for shape in slide.shapes if shape.name == name)


def finding_slides(deck):
    return [slide for slide in deck.slides if any(each.name == "Size" for each in slide.shapes)]


def at_their_longest(report):
    """Give every text the greatest length that conclusions may have, or more."""
    sentence = report.findings[0].claim + ". "
    findings = [
        replace(
            finding,
            claim=(sentence * 9)[:300],
            action=(sentence * 9)[:600],
            cautions=[f"Caution {number}: {sentence[:90]}" for number in range(6)],
        )
        for finding in report.findings[:2]
    ]
    return replace(
        report,
        name=sentence[:200],
        question=sentence * 3,
        answer=(sentence * 20)[:1500],
        findings=findings,
        notices=[f"Notice {number}: {sentence[:120]}" for number in range(7)],
        short_sections=[ShortSection("crosstabs", "Tables", [], [wide_table()], [])],
    )


def wide_table():
    columns = [Column(f"Province {number}") for number in range(14)]
    rows = [ExhibitRow(f"Row {number}", [Cell(0.25)] * 14) for number in range(25)]
    return Exhibit("A wide table", "Theme", columns, rows, base="Base: everyone.")


def artwork_of(layout):
    shapes = list(layout.shapes)
    if layout.element.get("showMasterSp") != "0":
        shapes += layout.slide_master.shapes
    return [edges(shape) for shape in shapes if not shape.is_placeholder]


def assert_is_tidy(deck):
    page = Edges(0, 0, deck.slide_width / Pt(1), deck.slide_height / Pt(1))
    for number, slide in enumerate(deck.slides, 1):
        artwork = artwork_of(slide.slide_layout)
        placed = [(shape, edges(shape)) for shape in slide.shapes]
        assert slide.shapes.title.text, number
        assert len({shape.shape_id for shape, _ in placed}) == len(placed), number
        for shape, box in placed:
            assert box.left < box.right and box.top < box.bottom, (number, shape.name)
            assert page.holds(box), (number, shape.name)
            if shape.is_placeholder:
                assert shape.text_frame.text.strip(), (number, shape.name)
            else:
                assert not any(box.overlaps(each) for each in artwork), (number, shape.name)
        for (one, box), (other, others_box) in combinations(placed, 2):
            assert not box.overlaps(others_box), (number, one.name, other.name)
        if number > 1:
            assert slide.element.xpath(".//a:fld[@type='slidenum']"), number


@pytest.mark.parametrize("design", DESIGNS)
@pytest.mark.parametrize("language", ["en", "zh"])
def test_nothing_overlaps_or_leaves_the_slide_or_is_empty(study, language, design):
    report = study("big", language)
    assert_is_tidy(deck_of(report, design))
    assert_is_tidy(deck_of(at_their_longest(report), design))


@needs_office
@pytest.mark.parametrize(
    ("language", "design", "is_longest"),
    [
        ("zh", "own", False),
        ("zh", "classic.pptx", False),
        ("en", "classic.pptx", False),
        ("en", "dark.potx", True),
        ("zh", "chinese.pptx", True),
        ("en", "thin_capitals", True),
        ("zh", "small_page", True),
    ],
)
def test_every_drawn_word_is_inside_a_shape(study, tmp_path, language, design, is_longest):
    report = study("big", language)
    if is_longest:
        report = at_their_longest(report)
    path = tmp_path / "deck.pptx"
    path.write_bytes(written(report, design))
    command = ["pdftotext", "-bbox", pdf_of(path, tmp_path), "-"]
    pages = etree.fromstring(subprocess.check_output(command)).findall(".//{*}page")
    for number, (slide, page) in enumerate(zip(Presentation(path).slides, pages, strict=True), 1):
        boxes = [edges(shape) for shape in slide.shapes]
        bases = [(edges(each), each.text) for each in slide.shapes if each.name == "Base"]
        assert len(page), number
        for word in page:
            drawn = Edges(*(float(word.get(side)) for side in ("xMin", "yMin", "xMax", "yMax")))
            # A font's box is taller than its letters, and a closing mark may hang past the line.
            spare = 0.25 * (drawn.bottom - drawn.top)
            hanging = 3 * spare if word.text[-1] in "，。、；：）”" else 0
            ink = Edges(drawn.left, drawn.top + spare, drawn.right - hanging, drawn.bottom - spare)
            assert any(box.holds(ink, slack=2) for box in boxes), (number, word.text)
            # A table that is drawn taller than it was measured runs into the base below it.
            for box, text in bases:
                if box.overlaps(ink):
                    assert set(word.text) <= set(text), (number, word.text)


def test_the_deck_goes_from_the_answer_through_the_findings_to_the_method(study):
    report = study("small", "en")
    deck = deck_of(report)
    claims = [finding.claim for finding in report.findings]
    assert titles(deck)[:5] == [report.name, report.answer.split(". ")[0], *claims]
    assert titles(deck)[5] == "What to do next"
    assert titles(deck)[-1] == "Method and sample"
    assert all(claim in text_on(deck.slides[1]) for claim in claims)
    assert deck.slide_width * 9 == deck.slide_height * 16


def test_a_finding_has_its_size_chart_base_quote_and_action(study):
    report = study("small", "en")
    for finding, slide in zip(report.findings, finding_slides(deck_of(report)), strict=True):
        figure = finding.size.figure
        size = f"{figure.count.people} of {figure.base.people} people"
        assert size in notes_of(slide)
        if finding.part:
            size = f"{finding.part.cells[0].count}/{finding.part.cells[0].base}"
        assert size in named(slide, "Size").text
        values = named(slide, "Chart").chart.plots[0].series[0].values
        assert pytest.approx(figure.share) in values
        assert "n = " in named(slide, "Base").text
        assert finding.quote.words.text in named(slide, "Quote").text
        assert finding.action in named(slide, "Action").text
        assert finding.quote.row.source in notes_of(slide)
        assert finding.quote.row.source not in text_on(slide)


def test_the_large_figure_is_the_one_that_the_claim_cites(study):
    report = study("big", "en")
    finding = report.findings[0]
    own = f"{finding.of_subject.share:.0%}"
    assert own in finding.claim
    assert own in named(finding_slides(deck_of(report))[0], "Size").text.splitlines()


def test_sixty_themes_make_a_deck_that_can_be_presented(study):
    assert len(deck_of(study("big", "zh")).slides) <= 32


def test_a_chart_that_a_finding_has_shown_is_not_shown_again(study):
    report = study("small", "en")
    [segments] = [each for each in report.overview if each.key == "segments"]
    headline = segments.exhibits[0].headline
    assert headline not in titles(deck_of(report))


@pytest.mark.parametrize("design", ["own", "thin_capitals"])
def test_long_texts_are_whole_in_the_notes_and_cautions_on_the_slides(study, design):
    report = at_their_longest(study("big", "en"))
    deck = deck_of(report, design)
    shown = "\n".join(map(text_on, deck.slides))
    for caution in (*report.notices, *report.findings[0].cautions):
        assert caution in shown
    assert report.answer in notes_of(deck.slides[1])
    slide = finding_slides(deck)[0]
    assert report.findings[0].action[:40] in named(slide, "Action").text
    assert report.findings[0].action in notes_of(slide)
    assert report.findings[0].claim in notes_of(slide)


def test_a_large_table_goes_on_with_its_header_and_base(study):
    deck = deck_of(at_their_longest(study("small", "en")), "classic.pptx")
    cells = []
    for slide in [each for each in deck.slides if "A wide table" in each.shapes.title.text]:
        table = named(slide, "Table").table
        header, *rows = [[cell.text for cell in row.cells] for row in table.rows]
        assert header[0] == "Theme"
        assert named(slide, "Base").text == "Base: everyone. Showing 8 of 25."
        cells += [(row[0], heading) for row in rows for heading in header[1:]]
    assert len(cells) == len(set(cells)) == 8 * 14


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("It is raised by 1,234 of 5,678 people who own one", "1,234 of 5,678"),
        ("It is raised by about 12.5% (10–14%) of those who own one", "12.5% (10–14%)"),
        ("Both taste and waiting time (40%) head the list of themes", "(40%)"),
        ("Its effect on the rating is −0.27 in all", "−0.27"),
        ("抱怨的用户占12.5%（10–14%）而且还在继续增加", "12.5%（10–14%）"),
        ("抱怨的用户有 1,600 人中的 125 人而且还在继续增加", "1,600 人中的 125 人"),
    ],
)
def test_a_figure_is_never_cut(text, figure):
    cuts = {shortened(SlideText(text, 10), width, 1).text for width in range(40, 500, 3)}
    with_digits = [cut for cut in cuts if re.search(r"\d", cut)]
    assert 1 < len(with_digits) < len(cuts)
    assert all(figure in cut for cut in with_digits)


def test_a_task_without_conclusions_says_so(coded):
    report = model_of(coded.report)
    deck = deck_of(report)
    assert_is_tidy(deck)
    assert len(finding_slides(deck)) == 3
    assert all(notice in text_on(deck.slides[1]) for notice in report.notices)


@pytest.mark.parametrize("summaries", [0, 2])
def test_an_unfinished_task_without_themes_says_so(shop, summaries):
    for note in NOTES:
        shop.add(note, f"Too expensive, says {note[0]}")
    shop.prepare()
    for note in NOTES[:summaries]:
        shop.save(note)
    report = model_of(shop.report)
    deck = deck_of(report)
    assert_is_tidy(deck)
    assert len(finding_slides(deck)) == summaries
    assert report.notices
    assert all(notice in text_on(deck.slides[1]) for notice in report.notices)


def test_a_peak_that_is_one_note_is_named_beside_its_chart(study):
    report = study("big", "en")
    [trends] = [each for each in report.overview if each.key == "trends"]
    trend = report.trends.named[0]
    viral = replace(trend, chart=replace(trend.chart, peak=OneNotePeak("A viral note", 30)))
    shown = [ShortSection("trends", "Trends", [], trends.exhibits[:1], [])]
    report = replace(report, trends=replace(report.trends, named=[viral]), short_sections=shown)
    deck = deck_of(report)
    slide = deck.slides[titles(deck).index(trends.exhibits[0].headline)]
    assert "A viral note" in named(slide, "Remarks").text
    assert sum("A viral note" in text_on(each) for each in deck.slides) == 1


def test_text_stays_text(study):
    report = study("small", "en")
    claim = '<a:t>&amp; "x" {0} \x07\ud800end'
    deck = deck_of(replace(report, name=claim, findings=[replace(report.findings[0], claim=claim)]))
    assert titles(deck)[0] == titles(deck)[2] == '<a:t>&amp; "x" {0} end'


def test_the_same_report_gives_the_same_bytes(study):
    assert written(study("small", "zh")) == written(study("small", "zh"))


@pytest.mark.parametrize("design", SLIDE_TEMPLATES)
def test_nothing_is_left_of_a_templates_sample_slides(study, design):
    file = written(study("small", "en"), design)
    with ZipFile(io.BytesIO(file)) as archive:
        names = archive.namelist()
        assert len(names) == len(set(names))
        assert [name for name in names if SAMPLE.encode() in archive.read(name)] == []
        assert {"ppt/presProps.xml", "ppt/viewProps.xml"} <= set(names)
        assert b"section" not in archive.read("ppt/presentation.xml")
    parts = [name for name in names if re.fullmatch(r"ppt/slides/slide\d+\.xml", name)]
    assert len(parts) == len(Presentation(io.BytesIO(file)).slides)


def with_backup(report, charts=3, others=()):
    themes = ShortSection("themes", "Themes", [], [report.findings[0].chart] * charts, [])
    return replace(report, short_sections=[*others, themes])


@pytest.mark.parametrize(
    ("design", "cover", "divider", "content"),
    [
        ("classic.pptx", "Title Slide", "Section Header", "Title Only"),
        ("dark.potx", "Opener", "Big statement", "Canvas"),
        ("chinese.pptx", "封面", "封面", "1_标题和内容"),
    ],
)
def test_layouts_are_found_by_their_placeholders(study, design, cover, divider, content):
    first, *others = deck_of(with_backup(study("small", "zh")), design).slides
    assert first.slide_layout.name == cover
    layouts = {slide.shapes.title.text: slide.slide_layout.name for slide in others}
    assert layouts.pop("详细数据") == divider
    assert set(layouts.values()) == {content}


def test_a_divider_names_the_sections_that_have_charts_and_stands_only_before_several(study):
    report = study("small", "en")
    words = ShortSection("waves", "Waves", ["Nothing changed."], [], [])
    deck = deck_of(with_backup(report, others=[words]))
    divider = deck.slides[titles(deck).index("Supporting data")]
    assert named(divider, "Subtitle").text == "Themes"
    assert "Supporting data" not in titles(deck_of(with_backup(report, charts=2)))


def test_a_layout_with_words_of_its_own_is_no_divider(study):
    file = Presentation(io.BytesIO(template("classic.pptx")))
    closing = file.slide_layouts.get_by_name("Section Header")
    del closing.element.attrib["type"]
    closing.element.cSld.spTree.add_textbox(900, "Thanks", 0, 0, Pt(200), Pt(40))
    closing.shapes[-1].text = "Thank you"
    deck = Presentation(io.BytesIO(slides(with_backup(study("small", "en")), saved(file))))
    assert deck.slides[titles(deck).index("Supporting data")].slide_layout.name == "Title Slide"


def test_slides_name_no_colour_or_font_of_their_own(study):
    for slide in deck_of(study("big", "en"), "dark.potx").slides:
        assert slide.element.xpath(".//a:srgbClr|.//a:latin|.//a:ea") == []


def test_text_is_light_where_only_the_background_is_dark(study):
    slide = finding_slides(deck_of(study("small", "en"), "painted_dark"))[0]
    for element in (slide.element, named(slide, "Chart").chart.element):
        colours = element.xpath(".//a:schemeClr/@val")
        assert "bg1" in colours
        assert "tx1" not in colours


def test_a_templates_own_footer_is_kept(study):
    slide = deck_of(study("small", "en"), "classic.pptx").slides[2]
    assert named(slide, "Footer").text == "Harlow & Finch Research · Confidential"


@pytest.mark.parametrize(
    ("build", "cause"),
    [(odd.without_titles, "slides.no_title"), (odd.without_room, "slides.no_room")],
)
def test_an_unusable_template_names_its_cause(study, build, cause):
    with pytest.raises(UnusableTemplate) as raised:
        slides(study("small", "en"), saved(build()))
    assert raised.value.key == cause


def test_a_template_with_a_damaged_master_names_its_cause(study):
    damaged = io.BytesIO()
    with ZipFile(io.BytesIO(template("classic.pptx"))) as whole, ZipFile(damaged, "w") as archive:
        for name in whole.namelist():
            content = whole.read(name)
            archive.writestr(name, content[:200] if "slideMaster" in name else content)
    with pytest.raises(UnusableTemplate) as raised:
        slides(study("small", "en"), damaged.getvalue())
    assert raised.value.key == "slides.damaged"


def test_in_a_red_template_complaints_are_red_and_the_large_figure_has_its_bars_colour(study):
    report = study("small", "en")
    pages = list(deck_of(report, "chinese.pptx").slides)[2:]
    for finding, slide in zip(report.findings, pages, strict=False):
        shapes = {shape.name: shape for shape in slide.shapes}
        colour = {"negative": "accent1", "positive": "accent3"}[finding.stance]
        assert shapes["Size"].element.xpath(".//a:p[2]//a:schemeClr/@val") == [colour]
        assert colour in shapes["Chart"].chart.element.xpath("//c:ser//a:schemeClr/@val")
        assert shapes["Quote"].height < Pt(170)


@pytest.mark.parametrize("design", ["own", "classic.pptx"])
def test_a_long_action_is_whole_among_the_actions_and_leaves_its_chart_room(study, design):
    report = study("big", "en")
    action = max((finding.action for finding in report.findings), key=len)
    deck = deck_of(report, design)
    assert is_whole_in(deck, action)
    slide = finding_slides(deck)[0]
    assert named(slide, "Action").text.endswith(".")
    categories = named(slide, "Chart").chart.plots[0].categories
    assert any("Kestrel" in name for name in categories)


@pytest.mark.parametrize("design", ["own", *SLIDE_TEMPLATES])
@pytest.mark.parametrize("language", ["en", "zh"])
def test_a_finding_has_one_short_title_and_no_cut_sentence(study, language, design):
    report = study("big", language)
    deck = deck_of(report, design)
    pages = finding_slides(deck)
    opening = list(deck.slides)[1 : deck.slides.index(pages[0])]
    tables = [shape.table for each in opening for shape in each.shapes if shape.name == "Lines"]
    listed = [row.cells[1].text for table in tables for row in table.rows]
    assert listed == [slide.shapes.title.text for slide in pages]
    assert len(listed[0]) < len(report.findings[0].claim) / 2
    assert len(opening) <= 2
    for finding, slide in zip(report.findings, pages, strict=True):
        assert finding.claim.startswith(slide.shapes.title.text)
        assert finding.claim in notes_of(slide)
        assert finding.quote.words.text in named(slide, "Quote").text
        assert is_whole_in(deck, finding.action)
        for shape in slide.shapes:
            if shape.name in ("Title", "Title, continued", "Action"):
                assert "…" not in shape.text


def test_a_long_answer_has_a_slide_of_its_own_with_a_bullet_for_each_sentence(study):
    steps = [
        f"Step {number} is to {'make the tank easier to rinse ' * 4}out." for number in range(5)
    ]
    report = replace(study("small", "en"), answer=" ".join(["Fix the tank.", *steps]))
    deck = deck_of(report)
    assert titles(deck)[1:3] == ["Fix the tank", "The findings in brief"]
    assert named(deck.slides[1], "Text").text.splitlines() == steps


def test_a_chart_takes_smaller_type_before_it_cuts_a_name(study):
    for slide in finding_slides(deck_of(study("big", "en"), "classic.pptx")):
        assert "…" not in "".join(named(slide, "Chart").chart.plots[0].categories)


@pytest.mark.parametrize("design", ["own", *SLIDE_TEMPLATES])
def test_the_row_that_a_title_names_is_on_its_slide(study, design):
    deck = deck_of(study("big", "en"), design)
    [slide] = [each for each in deck.slides if "the widest gap is in “Noise" in text_on(each)]
    assert "Noise" in [row.cells[0].text.split()[0] for row in named(slide, "Table").table.rows]


def test_a_long_action_is_listed_by_its_opening_and_its_steps_follow(study):
    report = study("big", "zh")
    opening, *steps = sentences_of(report.findings[0].action)
    deck = deck_of(report)
    listed = rows_on(deck.slides[titles(deck).index("下一步行动")])
    assert listed[0][-1].endswith(f"{opening}（具体做法见后页）")
    assert len(listed) > 1
    pages = [each for each in deck.slides if each.shapes.title.text.startswith("行动 1：")]
    assert [len(rows_on(each)) for each in pages] == [3, 3]
    numbered = [[f"1.{number}", step] for number, step in enumerate(steps, 1)]
    assert rows_on(pages[0]) + rows_on(pages[1]) == numbered


def test_an_action_of_one_long_sentence_is_divided_at_its_semicolons(study):
    report = study("small", "en")
    step = "ask the staff of each shop (early; late) what slows them down in the morning rush"
    first = replace(report.findings[0], action=f"Shorten the morning queue; {step}; {step}; {step}")
    deck = deck_of(replace(report, findings=[first, *report.findings[1:]]))
    rows = rows_on(deck.slides[titles(deck).index("Action 1: Shorten the morning queue")])
    assert [text.rstrip(".") for _, text in rows] == [step.capitalize()] * 3


def test_a_number_stands_beside_the_first_line_of_its_text(study):
    deck = deck_of(study("big", "en"))
    table = named(deck.slides[titles(deck).index("What to do next")], "Lines").table
    for row in table.rows:
        assert {cell.vertical_anchor for cell in row.cells} == {MSO_ANCHOR.TOP}
        assert len({cell.margin_top for cell in row.cells}) == 1


def test_an_action_that_no_slide_holds_goes_on_to_the_next(study):
    report = study("small", "zh")
    steps = [f"第{number}步先把污水箱和清洗盘改成可以整体取出的结构。" for number in range(60)]
    findings = [replace(each, action="".join(steps)) for each in report.findings]
    deck = deck_of(replace(report, findings=findings), "classic.pptx")
    assert_is_tidy(deck)
    shown = "".join(map(text_on, deck.slides))
    assert all(step in shown for step in steps)


@pytest.mark.parametrize(
    "claim",
    [
        "Owners complain of the cost of bags, pads, and fluid",
        "Owners complain of the cost of bags, pads and fluid",
        "Although most owners praise the brush, few would buy it again",
        "Owners complain of the smell (in summer; never in spring) most",
        "虽然大多数用户都称赞这款主刷，愿意回购的人却很少",
    ],
)
def test_a_title_does_not_stop_at_a_comma_or_inside_a_bracket(claim):
    long_claim = claim + (" and so on" if claim.isascii() else "等等") * 12
    assert split_claim(long_claim).heading == long_claim


@pytest.mark.parametrize("likes", [0, 90])
def test_a_caution_about_likes_is_on_a_slide_only_beside_likes(study, likes):
    report = study("small", "en")
    first = report.findings[0]
    finding = replace(
        first,
        quote=replace(first.quote, row=replace(first.quote.row, likes=likes)),
        cautions=["One note.", "One liked comment."],
        cautions_on_likes=["One liked comment."],
    )
    [slide] = finding_slides(deck_of(replace(report, findings=[finding])))
    assert "One note." in text_on(slide)
    assert ("One liked comment." in text_on(slide)) == bool(likes)
    assert "One liked comment." in notes_of(slide)


@pytest.mark.parametrize("design", ["own", *SLIDE_TEMPLATES])
@pytest.mark.parametrize(
    "lines",
    [
        ["2026 年 2 至 7 月扫地机器人用户评价研究：", "云朵与主要竞品对比"],
        ["华东地区连锁咖啡门店早高峰顾客体验与流失原因研究"],
        ["连锁咖啡门店早高峰顾客体验研究", "（基于 1,200 条评价）"],
        ["防晒霜：口碑分析"],
    ],
)
def test_a_chinese_title_on_the_cover_breaks_only_between_phrases(study, design, lines):
    cover = deck_of(replace(study("small", "zh"), name="".join(lines)), design).slides[0]
    title = cover.shapes.title
    assert title.text.splitlines() == lines
    for paragraph in title.text_frame.paragraphs:
        size = paragraph.runs[0].font.size
        assert text_width(paragraph.text, size) < title.width
        assert size > named(cover, "Subtitle").text_frame.paragraphs[0].runs[0].font.size


@pytest.mark.parametrize(
    ("text", "lines"),
    [
        ("评分为何下降？应该先改什么？", ["评分为何下降？", "应该先改什么？"]),
        ("晴光防晒霜口碑 用户之声研究", ["晴光防晒霜口碑", "用户之声研究"]),
        ("晴光防晒霜口碑 - 用户之声", ["晴光防晒霜口碑 -", "用户之声"]),
        ("晴光防晒霜口碑——用户之声", ["晴光防晒霜口碑——", "用户之声"]),
        ("晴光防晒霜口碑：1,200 条评价", ["晴光防晒霜口碑：", "1,200 条评价"]),
        ("用户说“太贵了！”之后怎么办", None),
        ("Sunscreen: reviews", None),
    ],
)
def test_where_a_title_has_its_phrases(text, lines):
    found = phrase_lines(text, 1, 10, is_bold=False)
    assert found == lines


def test_our_chinese_has_one_kind_of_quotation_mark_and_other_text_keeps_its_own(study):
    deck = deck_of(replace(study("big", "zh"), question="谁在说「太吵」？"))
    cover, *others = map(text_on, deck.slides)
    assert "「太吵」" in cover
    assert "“" in "".join(titles(deck))
    assert "「" not in "".join(others)
