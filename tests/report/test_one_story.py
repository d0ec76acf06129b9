"""A finding's slide has one base, and the slides and the Word file say each thing once."""

import re

from pptx import Presentation

from tests.report.big_task import big_task, small_task
from tests.report.phones import Phones
from tests.report.test_finding_charts import DEAR, VIVO, counts, reports, standing_out
from voc_hooks.report.model.exhibit import Mark

__all__ = ["reports"]


def slides_of(desk, reply):
    return list(Presentation(desk.project / reply["slidesPath"]).slides)


def size_on(slide):
    [size] = [shape for shape in slide.shapes if shape.name == "Size"]
    return size.text_frame.text.splitlines()[1:]


def asked(desk, *flags):
    """Give the people and the base of each cell that `query` has for two fields."""
    groups = desk.ok("context", "query", *flags)["groups"]
    return {
        (row["value"], cell["value"]): (cell["people"], cell["basePeople"])
        for row in groups
        for cell in row["groups"]
    }


def test_the_big_deck_is_on_each_brands_own_people_and_repeats_nothing(desk, reports):
    slides = slides_of(desk, big_task(desk, "en"))
    smell, maps, *_ = reports[-1].findings
    flags = ["--stance", "negative", "--by", "subject", "--by"]
    of_brands = asked(desk, *flags, "theme")
    for brand, figure in counts(smell.chart).items():
        assert figure == of_brands[brand, smell.theme]
    assert counts(smell.chart)[standing_out(smell.chart)] == (125, 450)
    shares = [row.cells[0].value for row in smell.chart.rows]
    assert shares == sorted(shares, reverse=True)

    of_waves = asked(desk, "--theme", maps.theme, *flags, "wave")
    waves = {wave: figure for (brand, wave), figure in of_waves.items() if brand == "Nimbus"}
    assert counts(maps.chart) == {"Nimbus overall": (63, 450), **waves}
    assert standing_out(maps.chart) == "Summer survey"

    of_findings = [each for each in slides if "Size" in [shape.name for shape in each.shapes]]
    sizes = list(map(size_on, of_findings))
    assert [size[0] for size in sizes] == ["28%", "24%", "34%", "14%", "32%", "5%", "18%", "21%"]
    assert "1,600" not in " ".join(sizes[0] + sizes[1] + sizes[2])
    assert "125 of 1,600" in of_findings[0].notes_slide.notes_text_frame.text

    cost = reports[-1].findings[3].chart
    assert [row.label for row in cost.rows if row.cells[0].mark] == ["Dustrider Pro"]

    repairs = reports[-1].findings[5]
    for finding, whose in ((smell, "Nimbus"), (repairs, "all")):
        drivers = desk.ok("context", "drivers", "--where", f"subject={whose}")["drivers"]
        effects = {(each["theme"], each["stance"]): each["effect"] for each in drivers}
        lower = f"{-effects[finding.theme, 'negative']:.2f} points lower on the rating"
        assert finding.effect == f"Responses with this view score {lower}, all else equal."
    assert sizes[5][1] == "All brands and products: 83 of 1,600 people (5%)"
    assert smell.effect in sizes[0]
    assert reports[-1].findings[4].effect == ""  # It is about a brand that was not fitted.

    shown = {each.key: each.exhibits for each in reports[-1].short_sections if each.exhibits}
    assert len(shown["waves"]) == 1
    assert "trends" not in shown
    assert len(shown["crosstabs"][0].rows) == 8
    assert "the widest gap is in “Noise" in shown["crosstabs"][0].headline
    assert shown["crosstabs"][2].takeaway.endswith("None differs significantly from the rest.")
    assert len(slides) <= 26
    assert re.fullmatch("Negative.*smell.*18%.", shown["themes"][1].headline)
    assert shown["waves"][0].scope == "All brands and products"

    [net] = [each for each in shown["brands"] if each.title == "Net sentiment"]
    values = [row.cells[0].value for row in net.rows]
    assert values == sorted(values, reverse=True)
    assert standing_out(net) == "Nimbus"
    assert net.takeaway == "Every brand or product draws more complaints than praise."
    assert net.headline == "Nimbus ranks number 2 of 8 in net sentiment, at −26"


def test_the_bar_that_a_claim_names_stands_out_and_is_the_large_figure(desk, reports):
    slides = slides_of(desk, small_task(desk, "en"))
    wait = reports[-1].findings[0].chart
    assert standing_out(wait) == "Station"
    assert size_on(slides[2])[0] == "56%"
    assert counts(wait)["Overall"] == (76, 240)
    assert [row.cells[0].mark for row in wait.rows if row.label == "High street"] == [Mark.LOWER]
    shown = {each.key: each.exhibits for each in reports[-1].short_sections}
    assert not shown.get("segments")
    assert len(shown["themes"]) == 1


def test_a_table_on_another_base_follows_the_findings_own_chart(desk, reports):
    phones = Phones(desk)
    table = {"title": "Views of the camera", "by": ["stance"]}
    phones.conclude({**VIVO, "table": table})
    [finding] = reports[-1].findings
    praising = phones.people("Camera", "positive", "vivo")
    assert counts(finding.chart)["vivo"] == (praising, phones.people(subject="vivo"))
    assert finding.table_apart.title == "Views of the camera"
    assert "Views of the camera" in Presentation(phones.file("pptx")).slides[3].shapes.title.text


def test_a_claim_that_gives_the_overall_share_keeps_that_bar(desk, reports):
    table = {"title": "Price by region", "by": ["region"]}
    claim = "{share} find it dear, in the North too."
    Phones(desk).conclude({**DEAR, "claim": claim, "table": table})
    assert standing_out(reports[-1].findings[0].chart) == "Overall"
