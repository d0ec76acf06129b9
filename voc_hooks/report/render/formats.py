"""The files that a report is written as.

To add a format, write a module beside this one with a function from a `Report` to bytes, and
list it here. `Wording` gives it the same sentences that the other formats use.

To tell the user of the file, add its path to `_FILES` in operations/report_reply.py and to the
message `digest.written`, and describe it in docs/report.md and docs/formats.md. If it takes a
template, add that one's suffix in operations/own_templates.py.
"""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from voc_hooks.errors import VocError
from voc_hooks.report.model.report import Report
from voc_hooks.report.render.html import html
from voc_hooks.report.render.markdown import markdown
from voc_hooks.report.render.workbook import workbook

# It takes the content of the user's template, or None for our own design.
Renderer = Callable[[Report, bytes | None], bytes]


class OwnFile(NamedTuple):
    """A user's template for one format."""

    path: str
    content: bytes


class TemplateFault(NamedTuple):
    path: str
    cause: VocError


class Rendered(NamedTuple):
    files: dict[str, bytes]  # By their suffix.
    faults: list[TemplateFault]


def render(report: Report, templates: Mapping[str, OwnFile]) -> Rendered:
    """Render every format. One whose template fails gets our own design, so none is left stale."""
    rendered = Rendered({"xlsx": workbook(report)}, [])
    for suffix, renderer in _renderers_with_templates().items():
        template = templates.get(suffix)
        if template:
            try:
                rendered.files[suffix] = renderer(report, template.content)
                continue
            except VocError as cause:
                rendered.faults.append(TemplateFault(template.path, cause))
            except Exception as error:  # A template can be wrong in any way.
                unreadable = VocError("word.unreadable", fault=error)
                rendered.faults.append(TemplateFault(template.path, unreadable))
        rendered.files[suffix] = renderer(report, None)
    return rendered


def _renderers_with_templates() -> dict[str, Renderer]:
    # Their libraries are slow to load, and a digest's stage has no use for them.
    from voc_hooks.report.render.slides.deck import slides
    from voc_hooks.report.render.word.document import word

    return {"md": markdown, "html": html, "pptx": slides, "docx": word}
