"""Fill in a Jinja template: ours, or the user's own."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

from jinja2 import DictLoader, Environment, StrictUndefined, TemplateSyntaxError
from jinja2.sandbox import SandboxedEnvironment

from voc_hooks.errors import VocError

_TEMPLATES = Path(__file__).parents[1] / "templates"


class OwnTemplate(NamedTuple):
    """A user's template. It replaces ours, and may extend it."""

    path: str
    text: str


def shipped(name: str) -> str:
    """Read one of the files in `templates/`."""
    return (_TEMPLATES / name).read_text(encoding="utf-8")


def fill(
    name: str,
    values: dict[str, Any],
    own: OwnTemplate | None,
    escape: Callable[[object], object] | None = None,
) -> bytes:
    """Fill in our template of that name, or `own` in its place.

    Every value is escaped: by `escape`, or as HTML where none is given.
    """
    of_its_kind = _TEMPLATES.glob("*" + Path(name).suffix)
    templates = {path.name: shipped(path.name) for path in of_its_kind}
    if own is None:
        return _filled(Environment, templates, name, values, escape)
    templates["own"] = own.text
    try:
        return _filled(SandboxedEnvironment, templates, "own", values, escape)
    except TemplateSyntaxError as error:
        place = f"{own.path}:{error.lineno}"
        raise VocError("digest.bad_template", path=place, cause=error) from error
    except Exception as error:  # A template is the user's program, and can fail in any way.
        raise VocError("digest.bad_template", path=own.path, cause=error) from error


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
