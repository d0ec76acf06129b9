"""Open a template, and take out all that belongs to its sample slides."""

from typing import Any
from zipfile import BadZipFile

from pptx import Presentation
from pptx.exc import PythonPptxError
from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from pptx.opc.package import Part
from pptx.opc.packuri import PackURI
from pptx.oxml.ns import nsdecls

from voc_hooks.report.render.office.package import UnusableTemplate, slides_package
from voc_hooks.report.render.slides.layouts import ChosenLayouts, chosen_layouts

# What reading raises where a part is missing or malformed. lxml's error is a SyntaxError.
_DAMAGE = (
    AttributeError,
    BadZipFile,
    LookupError,
    PythonPptxError,
    SyntaxError,
    TypeError,
    ValueError,
)
_DESIGN = (
    RELATIONSHIP_TYPE.SLIDE_MASTER,
    RELATIONSHIP_TYPE.NOTES_MASTER,
    RELATIONSHIP_TYPE.HANDOUT_MASTER,
    RELATIONSHIP_TYPE.THEME,
    RELATIONSHIP_TYPE.TABLE_STYLES,
    RELATIONSHIP_TYPE.FONT,
)
# PowerPoint expects these two parts. A template's may refer to its slides, so ours are new.
_SETTINGS = (
    ("presProps", "presentationPr", CONTENT_TYPE.PML_PRES_PROPS, RELATIONSHIP_TYPE.PRES_PROPS),
    ("viewProps", "viewPr", CONTENT_TYPE.PML_VIEW_PROPS, RELATIONSHIP_TYPE.VIEW_PROPS),
)
_OF_THE_SAMPLES = (
    "p:sldIdLst/*",
    "p:custShowLst",
    "p:custDataLst",
    "p:smartTags",
    "p:photoAlbum",
    "p:modifyVerifier",
    "p:extLst",  # Sections are listed here.
)


def opened(template: bytes) -> tuple[Any, ChosenLayouts]:
    """Give a presentation with the template's design and no slides, and the layouts to use."""
    package = slides_package(template)
    try:
        presentation = Presentation(package)
        layouts = chosen_layouts(presentation)
    except _DAMAGE as error:
        raise UnusableTemplate("slides.damaged") from error
    keep_only_the_design(presentation)
    return presentation, layouts


def keep_only_the_design(presentation: Any) -> None:
    """Drop the slides with their notes, comments, sections, thumbnail and properties.

    A part is saved only while something refers to it, so it is enough to drop the references.
    """
    for path in _OF_THE_SAMPLES:
        for element in presentation.element.xpath(path):
            element.getparent().remove(element)
    _keep_related(presentation.part.rels, _DESIGN)
    _keep_related(presentation.part.package._rels, (RELATIONSHIP_TYPE.OFFICE_DOCUMENT,))
    for master in presentation.slide_masters:
        for owner in (master, *master.slide_layouts):
            _drop_links_to_slides(owner)
    for name, root, content_type, relationship in _SETTINGS:
        xml = f'<?xml version="1.0" encoding="UTF-8"?><p:{root} {nsdecls("p")}/>'
        path = PackURI(f"/ppt/{name}.xml")
        part = Part(path, content_type, presentation.part.package, xml.encode())
        presentation.part.relate_to(part, relationship)


def _keep_related(relationships: Any, kinds: tuple[str, ...]) -> None:
    for key, relationship in list(relationships.items()):
        if relationship.reltype not in kinds:
            relationships.pop(key)


def _drop_links_to_slides(owner: Any) -> None:
    """A button on a layout, such as "back to the agenda", would keep its slide in the file."""
    for key, relationship in list(owner.part.rels.items()):
        if relationship.reltype == RELATIONSHIP_TYPE.SLIDE:
            for link in owner.element.xpath(f".//*[@r:id='{key}']"):
                link.getparent().remove(link)
            owner.part.rels.pop(key)
