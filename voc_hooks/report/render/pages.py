"""Fill in the Markdown and HTML templates. Every value is escaped, in the user's templates as in ours."""

import base64
import hashlib
import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from pathlib import Path
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined, TemplateSyntaxError, Undefined
from jinja2.sandbox import SandboxedEnvironment
from markupsafe import Markup

from voc_hooks.errors import VocError

TEMPLATES = Path(__file__).parents[1] / "templates"

_ASSETS = ("report.css", "filters.js", "listing.js")
_ACTIVE_IN_MARKDOWN = re.compile(
    r"[\\`*\[\]|~$]|(?<![^\W_])_|_(?![^\W_])|:(?=//)|(?<=www)\.|^[#+=-]|(?<=^\d)[.)](?= )|(?<=^\d\d)[.)](?= )",
    re.I,
)
_INERT = str.maketrans(
    {"&": "&amp;", "<": "&lt;", ">": "&gt;"} | dict.fromkeys(map(chr, range(32)), "")
)


def render(
    kind: str, report: dict[str, Any], say: Callable[..., str], own: tuple[str, str] | None = None
) -> bytes:
    """`kind` is "md" or "html". `own` is the name and the text of a template that replaces ours, and may extend it."""
    templates = {f"report.{kind}": (TEMPLATES / f"report.{kind}").read_text(encoding="utf-8")}
    environment = (SandboxedEnvironment if own else Environment)(
        loader=DictLoader(templates | ({"own": own[1]} if own else {})),
        autoescape=kind == "html",
        finalize=as_markdown if kind == "md" else None,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["number"] = "{:,}".format
    values = report | {"say": say} | (_assets() if kind == "html" else {})
    if own is None:
        return _encoded(environment.get_template(f"report.{kind}").generate(values))
    try:
        return _encoded(environment.get_template("own").generate(values))
    except Exception as error:  # A template is the user's program, and can fail in any way.
        line = f":{error.lineno}" if isinstance(error, TemplateSyntaxError) else ""
        raise VocError("digest.bad_template", path=own[0] + line, cause=error) from error


def _encoded(parts: Iterable[str]) -> bytes:
    return b"".join(part.encode("utf-8", "replace") for part in parts)


def as_markdown(value: object) -> object:
    if isinstance(value, Markup | Undefined):
        return value
    return _inert(str(value))


@lru_cache(maxsize=1_000)
def _inert(text: str) -> str:
    return _ACTIVE_IN_MARKDOWN.sub(r"\\\g<0>", " ".join(text.split())).translate(_INERT)


def _assets() -> dict[str, str]:
    """The page's policy lets no script run but those with these hashes."""
    style, *scripts = ((TEMPLATES / name).read_text(encoding="utf-8") for name in _ASSETS)
    values: dict[str, str] = {"style": Markup(style)}
    for name, script in zip(("script", "listingScript"), scripts, strict=True):
        digest = base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()
        values |= {name: Markup(script), f"{name}Hash": f"sha256-{digest}"}
    return values
