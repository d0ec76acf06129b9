"""The report as Markdown, in which nothing that a customer wrote becomes markup."""

import re
from functools import lru_cache

from jinja2 import Undefined
from markupsafe import Markup

from voc_hooks.report.model.report import Report
from voc_hooks.report.render.templating import fill
from voc_hooks.report.render.view import TemplateView

_ACTIVE = re.compile(
    r"""
      [\\`*\[\]|~$]
    | (?<![^\W_])_ | _(?![^\W_])                # An underscore at the edge of a word.
    | :(?=//) | (?<=www)\.                      # What makes an address a link.
    | ^[#+=-]                                   # What starts a heading or a list.
    | (?<=^\d)[.)](?=\ ) | (?<=^\d\d)[.)](?=\ )  # What starts a numbered list.
    """,
    re.IGNORECASE | re.VERBOSE,
)
_CONTROL_CHARACTERS = dict.fromkeys(map(chr, range(32)), "")
_WITHOUT_HTML = str.maketrans({"&": "&amp;", "<": "&lt;", ">": "&gt;", **_CONTROL_CHARACTERS})


def markdown(report: Report, own: bytes | None = None) -> bytes:
    view = TemplateView(report)
    values = view.values()
    if own:
        values["evidence"] = view.evidence()
    return fill("report.md", values, own, escape=_escaped)


def _escaped(value: object) -> object:
    if isinstance(value, Markup | Undefined):
        return value
    return _inert_line(str(value))


@lru_cache(maxsize=1_000)
def _inert_line(text: str) -> str:
    line = " ".join(text.split())
    return _ACTIVE.sub(r"\\\g<0>", line).translate(_WITHOUT_HTML)
