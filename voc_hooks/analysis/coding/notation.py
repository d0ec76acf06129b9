"""The two ways to write a coding, lines and JSON, read as far as they make sense.

3 价-“太贵了” 服+        refs, then codes, each with its stance and perhaps a quote
rest noise
隐|隐私|definition       a theme, and after one more `|` its group
贵 价高 -> 价            a merge
"""

import json
import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import dataclass, field

from pydantic import ValidationError

from voc_hooks.schema.faults import describe
from voc_hooks.schema.findings import REST, Finding, ThemeEntry
from voc_hooks.vocabulary import RESERVED_WORDS, STANCE_WORDS, stance_name

_FENCE = re.compile(r"^\s*```\w*\s*$", re.MULTILINE)
_BULLET = re.compile(r"^[-*•]\s+|^[>#](?=\d)")
_SPAN = r"[>#]?\d+(?:\s?[-–~～]\s?\d+)?"
_REFS = re.compile(
    rf"(?:(?P<picture>(?:图片?|pic(?:ture)?)\s*\d+)|(?P<rest>rest\b|其余)|(?P<refs>{_SPAN}(?:(?:\s*[,，、]\s*{_SPAN})"
    rf"|(?:\s+{_SPAN}(?=[\s,，])))*))\s*[:：|.]?\s*",
    re.IGNORECASE,
)
_REST_LAST = re.compile(r"^([^\W\d]+)\s*[:：]?\s+rest$")
_QUOTE = re.compile(r'\s*(?:“((?:[^“”]|“[^“”]*”)+)”|"([^"]+)"|「([^」]+)」)')
_SIGNS = re.escape("".join(word for word in STANCE_WORDS if not word.isalpha()))
_WORDS = "|".join(sorted(filter(str.isalpha, STANCE_WORDS), key=len, reverse=True))
_STANCE = re.compile(
    rf"\s*(?:(\+/?-|-/?\+|±)|([{_SIGNS}])|[:：(（]?\s*({_WORDS})\b[)）]?)", re.IGNORECASE
)
_UNKNOWN = re.compile(rf'[^{_SIGNS}“"「,，;；]*[^{_SIGNS}“"「,，;；\s]')
_RESERVED = re.compile(rf"(?:{'|'.join(RESERVED_WORDS)})(?![^\W\d])", re.IGNORECASE)
_GAPS = " \t\u3000,，;；、"
_NEXT_ENTRY = re.compile(r"(?<=\D)[,，;；]\s*(?=\d|rest)")
_ARROW = re.compile(r"\s*(?:->|→|=>)\s*")


@dataclass
class Merge:
    names: str
    into: ThemeEntry


@dataclass
class Written:
    """Themes are as their writer spelt them."""

    findings: list[Finding] = field(default_factory=list)
    themes: list[ThemeEntry] = field(default_factory=list)
    merges: list[Merge] = field(default_factory=list)
    bad_lines: list[str] = field(default_factory=list)
    bad_findings: list[str] = field(default_factory=list)  # Each with what is wrong.
    is_lines: bool = False


def read(text: str, known: Collection[str] = ()) -> Written:
    """`known` are the codes and names that there are, some of which may hold a space or a sign."""
    text = _FENCE.sub("", text).strip()
    entries = json_entries(text)
    if entries and all(isinstance(entry, str) for entry in entries):
        text, entries = "\n".join(map(str, entries)), None
    return _read_lines(text, known) if entries is None else _read_findings(entries)


def json_entries(text: str) -> list[object] | None:
    """The list that a text holds: bare, between words of explanation, or wrapped in an object."""
    if not (start := re.search(r'^\s*[\[{]|\[\s*\{|\{\s*"', text)):
        return None
    with suppress(ValueError):
        value, end = json.JSONDecoder().raw_decode(rest := text[start.start() :].strip())
        while isinstance(value, dict) and (inner := _wrapped(value)) is not None:
            value = inner
        more = (
            json_entries(rest[end:].lstrip(", \n")) if isinstance(value, dict) else None
        )  # One object to a line.
        return value if isinstance(value, list) else [value, *(more or [])]
    return None


def _wrapped(value: dict[str, object]) -> object:
    for each in () if "theme" in value else value.values():
        holds_objects = isinstance(each, list) and bool(each) and isinstance(each[0], dict)
        if holds_objects or (isinstance(each, dict | list) and len(value) == 1):
            return each
    return None


def _read_findings(entries: list[object]) -> Written:
    written = Written()
    for number, entry in enumerate(entries):
        try:
            if (
                isinstance(entry, dict)
                and "definition" in entry
                and entry.keys() <= ThemeEntry.model_fields.keys()
            ):
                written.themes.append(ThemeEntry.model_validate(entry))
            else:
                written.findings.append(Finding.model_validate(entry))
        except ValidationError as error:
            name = entry.get("theme", number) if isinstance(entry, dict) else number
            written.bad_findings.append(f"{name}: {describe(error)}")
    return written


def _read_lines(text: str, known: Collection[str]) -> Written:
    written, label_lines = Written(is_lines=True), list[str]()
    for line in filter(
        None, (_BULLET.sub("", line.strip()) for line in text.replace("｜", "|").splitlines())
    ):
        unquoted = _QUOTE.sub("", line)
        try:
            if _ARROW.search(unquoted.partition("|")[0]):
                names, into = _ARROW.split(line, maxsplit=1)
                written.merges.append(
                    Merge(names, _theme(into) if "|" in into else ThemeEntry(theme=into))
                )
            elif unquoted.count("|") > 1 or (
                "|" in unquoted and not _REFS.fullmatch(line.partition("|")[0])
            ):
                written.themes.append(_theme(line))
            else:
                label_lines.append(line)
        except ValidationError:
            written.bad_lines.append(line)
    names = {
        *known,
        *(word for theme in written.themes for word in (theme.code, theme.theme) if word),
    }
    pattern = "|".join(map(re.escape, sorted(names, key=len, reverse=True))) or "(?!)"
    name = re.compile(rf'(?:{pattern})(?=[\s:：(（“",，;；±{_SIGNS}]|$)', re.IGNORECASE)
    for line in label_lines:
        _read_labels(line, name, written)
    return written


def _theme(line: str) -> ThemeEntry:
    cells = [cell.strip() for cell in line.strip("|").split("|")]
    fields = ("theme", "definition") if len(cells) < 3 else ("code", "theme", "definition", "group")
    return ThemeEntry.model_validate(dict(zip(fields, cells, strict=False)))


def _read_labels(line: str, known: re.Pattern[str], written: Written) -> None:
    """A line may hold several entries, and one that makes no sense spoils only itself."""
    rest = _REST_LAST.sub(rf"{REST} \1", line)
    while rest:
        try:
            findings, rest = _entry(rest, known)
            written.findings += findings
        except ValueError:
            end = found.start() if (found := _NEXT_ENTRY.search(rest)) else len(rest)
            written.bad_lines.append(rest[:end])
            rest = rest[end:].lstrip(_GAPS)


def _entry(text: str, known: re.Pattern[str]) -> tuple[list[Finding], str]:
    """Refs with their labels, and what follows them. Whether a theme needs a stance is for the codebook to say."""
    if not (head := _REFS.match(text)):
        raise ValueError(text)
    refs = [REST] if head["rest"] else re.findall(r"\d+(?:\s?[-–~～]\s?\d+)?", head["refs"] or "")
    findings, at = list[Finding](), head.end()
    while not findings or (
        at < len(text) and (_is_code(text, at, known) or not _REFS.match(text, at))
    ):
        if not (
            name := known.match(text, at) or _RESERVED.match(text, at) or _UNKNOWN.match(text, at)
        ):
            raise ValueError(text)
        stance = _STANCE.match(text, name.end())
        quote = _QUOTE.match(text, (stance or name).end())
        findings.append(
            Finding.model_construct(
                theme=name[0],
                stance=stance and ("mixed" if stance[1] else stance_name(stance[2] or stance[3])),
                refs=refs,
                picture=head["picture"],
                quote=quote and next(filter(None, quote.groups())),
            )
        )
        at = len(text) - len(text[(quote or stance or name).end() :].lstrip(_GAPS))
    if (
        len(findings) > 1
        and quote
        and quote[0][0].isspace()
        and not any(each.quote for each in findings[:-1])
    ):
        findings[-1].quote = None  # At the end of a line, it may be meant for any of its labels.
    return findings, text[at:]


def _is_code(text: str, at: int, known: re.Pattern[str]) -> bool:
    """A client's codes may be numbers: `101-` is a label, and `101-105` refs."""
    name = known.match(text, at)
    stance = name and _STANCE.match(text, name.end())
    return bool(
        name
        and stance
        and not (name[0].isdecimal() and text[stance.end() : stance.end() + 1].isdecimal())
    )
