"""A summary's headings, and the sections under them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from voc_hooks.messages import LANGUAGES, say
from voc_hooks.task.active import ActiveTask

JUDGEMENTS = ("keywords", "concerns", "topics", "credibility", "evidence", "questions")
FACTS = ("read", "about", "closed")  # Code fills these in.
FILLED_IN = (
    "<!-- voc -->"  # Ends a section that code wrote, so that it is written afresh on the next save.
)

_EVIDENCE = re.compile(
    r".*(?:证据|原话|原声|引文|引用|摘录|(?:代表性|典型)评论|evidence|\bquot|verbatim|excerpt)"
)
_LOOSE_EVIDENCE = (  # As a line of its own, with no `#`.
    r"(?:(?:关键|主要|用户|代表性)?(?:证据|原话|原声|引文|引用)(?:片段|摘录)?"
    r"|(?:(?:key|supporting|representative|customer|verbatim) )?(?:evidence|quotes|verbatims))"
    r"(?: ?[(（][^()（）\n]{1,30}[)）])?(?=[*_】:： ]*$)"
)


class Section(NamedTuple):
    name: str | None  # None for what stands under no heading of ours.
    start: int
    end: int


def heading(task: ActiveTask, name: str) -> str:
    return task.say(f"summary.{task.row.platform or 'neutral'}_{name}")


def sections(summary: str) -> Iterator[Section]:
    """A heading is `## name`, `**name**` or `name:`, in either language. A lower `###` belongs to its section."""
    name, start, depth = None, 0, 0
    for line in _heading_pattern().finditer(summary.replace("\xa0", " ").replace("\u3000", " ")):
        level, title = (
            len(line["level"] or ""),
            (line["title"] or line["known"] or "").strip().lower(),
        )
        found = _name_of(title)
        if (
            name == "evidence" and 1 < depth < level
        ):  # Quotes may be grouped under any title, even one of ours.
            is_heading = found == "questions"
        elif level:  # With no space and no name of ours, it is a #tag.
            is_heading = bool(found or (line["space"] and not 0 < depth < level))
        else:  # Among real headings, "Source: a.txt" is a line of text.
            is_heading = found == "evidence" or (found in JUDGEMENTS and not depth)
        if is_heading:
            yield Section(name, start, line.start())
            name, start, depth = found, line.end(), level if found else 0
    yield Section(name, start, len(summary))


def texts_by_heading(summary: str) -> dict[str | None, str]:
    texts: dict[str | None, str] = {}
    for name, start, end in sections(summary):
        own, _, after = summary[start:end].partition(
            FILLED_IN
        )  # What follows code's part is under no heading.
        for key, text in ((name, own), (None, after)):
            texts[key] = f"{texts.get(key, '')}\n{text}".strip()
    return texts


@lru_cache(maxsize=1_000)
def _name_of(title: str) -> str | None:
    if name := next(
        (name for spelling, name in _spellings().items() if title.startswith(spelling)), None
    ):
        return name
    return (
        "evidence"
        if _EVIDENCE.match(title) and not title.endswith(("样本摘要", "sample summary"))
        else None
    )


@cache
def _heading_pattern() -> re.Pattern[str]:
    lead, known = (
        r"[*_【]{0,2}(?:[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]{1,3} ?)?[\d一二三四五六七八九]?[.、)]? ?",
        "|".join(map(re.escape, _spellings())),
    )
    marked = rf"(?P<level>#{{1,6}})(?P<space> *){lead}(?P<title>[^\n:：*]*)"
    plain = rf"(?:[-*] +)?{lead}(?P<known>{_LOOSE_EVIDENCE}|{known}) *(?=[*_】:：\n]|$)"
    return re.compile(rf"^ {{0,3}}(?:{marked}|{plain})[*】:：]*", re.MULTILINE | re.IGNORECASE)


@cache
def _spellings() -> dict[str, str]:
    return {
        say(language, f"summary.{platform}_{name}").lower(): name
        for language in LANGUAGES
        for platform in ("xiaohongshu", "neutral")
        for name in (*JUDGEMENTS, *FACTS)
    }
