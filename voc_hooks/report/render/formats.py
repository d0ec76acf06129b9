"""The files that a report is written as.

To add a format, write a module beside this one with a function from a `Report` to bytes, and
list it here. `Wording` gives it the same sentences that the other formats use.

To tell the user of the file, add its path to `_FILES` in operations/report_reply.py and to the
message `digest.written`, and describe it in docs/report.md and docs/formats.md. If it takes a
template, see `_own_templates` in operations/reporting.py.
"""

from collections.abc import Callable, Mapping
from functools import partial

from voc_hooks.report.model.report import Report
from voc_hooks.report.render.html import html
from voc_hooks.report.render.markdown import markdown
from voc_hooks.report.render.templating import OwnTemplate
from voc_hooks.report.render.workbook import workbook

Renderer = Callable[[Report], bytes]


def renderers(own_templates: Mapping[str, OwnTemplate]) -> dict[str, Renderer]:
    """Give the renderer of each file, by its suffix, in the order in which they are written."""
    return {
        # The workbook comes first, since it is the one that may be open and locked.
        "xlsx": workbook,
        "md": partial(markdown, own=own_templates.get("md")),
        "html": partial(html, own=own_templates.get("html")),
    }
