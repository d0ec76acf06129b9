"""Fill in a Jinja template: ours, or the user's own."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

from jinja2 import DictLoader, Environment, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

from voc_hooks.errors import VocError
from voc_hooks.material.readers.decoding import decode

_TEMPLATES = Path(__file__).parents[1] / "templates"


def shipped(name: str) -> str:
    """Read one of the files in `templates/`."""
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def fill(
    name: str,
    values: dict[str, Any],
    own: bytes | None,
    escape: Callable[[object], object] | None = None,
) -> bytes:
    """Fill in our template of that name, or the user's `own` in its place, which may extend ours.

    Every value is escaped: by `escape`, or as HTML where none is given.
    """
    of_its_kind = _TEMPLATES.glob("*" + Path(name).suffix)
    templates = {path.name: shipped(path.name) for path in of_its_kind}
    if own is None:
        return _filled(Environment, templates, name, values, escape)
    text = decode(own)
    if text is None:
        raise VocError("word.not_text")
    if not text.strip():
        raise VocError("word.empty")
    templates["own"] = text
    try:
        return _filled(SandboxedEnvironment, templates, "own", values, escape)
    except TemplateSyntaxError as error:
        raise VocError("word.jinja_syntax", line=str(error.lineno), fault=error.message) from error
    except Exception as error:  # A template is the user's program, and can fail in any way.
        raise VocError("word.jinja_fault", fault=error) from error


def _filled(
    kind: type[Environment],
    templates: dict[str, str],
    name: str,
    values: dict[str, Any],
    escape: Callable[[object], object] | None,
) -> bytes:
    environment = kind(
        loader=DictLoader(templates),
        autoescape=escape is None,
        finalize=escape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["number"] = "{:,}".format
    parts = environment.get_template(name).generate(values)
    return b"".join(part.encode("utf-8", "replace") for part in parts)
