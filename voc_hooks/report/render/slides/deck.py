"""Write the slides."""

from datetime import datetime
from typing import Any

from pptx.opc.constants import RELATIONSHIP_TYPE
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls

from voc_hooks.report.model.deck import (
    CoverSlide,
    DeckSlide,
    DividerSlide,
    ExhibitSlide,
    FindingSlide,
    SummarySlide,
)
from voc_hooks.report.model.deck_outline import deck_outline
from voc_hooks.report.model.report import Report
from voc_hooks.report.render.office.package import saved, xml_safe
from voc_hooks.report.render.sentences import split_claim
from voc_hooks.report.render.slides.cover import add_cover, add_divider
from voc_hooks.report.render.slides.design import own_template
from voc_hooks.report.render.slides.exhibits import add_exhibit
from voc_hooks.report.render.slides.finding import add_finding
from voc_hooks.report.render.slides.lists import add_list
from voc_hooks.report.render.slides.pages import Pages
from voc_hooks.report.render.slides.summary import add_summary
from voc_hooks.report.render.slides.template import opened
from voc_hooks.report.render.slides.text import TextWriter
from voc_hooks.report.render.wording import Wording

_LONGEST_PROPERTY = 255


def slides(report: Report, template: bytes | None) -> bytes:
    """Give the report as a .pptx, in the user's template or else in our own."""
    presentation, layouts = opened(own_template() if template is None else template)
    wording = Wording(report)
    outline = deck_outline(report, wording)
    writer = TextWriter(report.language, layouts.scale)
    titles = [split_claim(slide.title).heading for slide in outline]
    pages = Pages(presentation, layouts, writer, wording.say, report.name, titles)
    for slide in outline:
        _add(pages, slide)
    _list_notes_master(presentation)
    _set_properties(presentation, report)
    return saved(presentation)


def _add(pages: Pages, slide: DeckSlide) -> None:
    if isinstance(slide, CoverSlide):
        add_cover(pages, slide)
    elif isinstance(slide, DividerSlide):
        add_divider(pages, slide)
    elif isinstance(slide, SummarySlide):
        add_summary(pages, slide)
    elif isinstance(slide, FindingSlide):
        add_finding(pages, slide)
    elif isinstance(slide, ExhibitSlide):
        add_exhibit(pages, slide)
    else:
        add_list(pages, slide)


def _list_notes_master(presentation: Any) -> None:
    """python-pptx 1.0 makes a notes master, but leaves it out of the presentation's list."""
    root = presentation.element
    if root.xpath("p:notesMasterIdLst"):
        return
    part = presentation.part
    key = part.relate_to(part.notes_master_part, RELATIONSHIP_TYPE.NOTES_MASTER)
    entry = f'<p:notesMasterId r:id="{key}"/>'
    listed = parse_xml(f"<p:notesMasterIdLst {nsdecls('p', 'r')}>{entry}</p:notesMasterIdLst>")
    root.sldMasterIdLst.addnext(listed)


def _set_properties(presentation: Any, report: Report) -> None:
    properties = presentation.core_properties
    properties.title = xml_safe(report.name)[:_LONGEST_PROPERTY]
    properties.last_modified_by = ""
    properties.modified = datetime.fromisoformat(report.date)
