"""A summary's headings, and the sections under them."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple

from voc_hooks.messages import LANGUAGES, say
from voc_hooks.task.active import ActiveTask

JUDGEMENTS = ("keywords", "concerns", "topics", "credibility", "evidence", "questions")
# A brief summary has no headings. Its writer is told to start a line with one of these instead.
SPECIAL_LINES = ("topics", "credibility", "questions")
FACTS = ("read", "about", "closed")  # Code fills these in.
# This ends a section that code wrote, so that it is written afresh on the next save.
FILLED_IN = "<!-- voc -->"

_EVIDENCE = re.compile(
    r".*(?:证据|原话|原声|引文|引用|摘录|(?:代表性|典型)评论|evidence|\bquot|verbatim|excerpt)"
)
_LOOSE_EVIDENCE = (  # As a line of its own, with no `#`.
    r"(?:(?:关键|主要|用户|代表性)?(?:证据|原话|原声|引文|引用)(?:片段|摘录)?"
    r"|(?:(?:key|supporting|representative|customer|verbatim) )?(?:evidence|quotes|verbatims))"
    r"(?: ?[(（][^()（）\n]{1,30}[)）])?(?=[*_】:： ]*$)"
)


class SummarySection(NamedTuple):
    name: str | None  # None for what stands under no heading of ours.
    start: int
    end: int


def heading(task: ActiveTask, name: str) -> str:
    """Give a section's heading in the task's language, as its platform words it."""
    return task.say(f"summary.{task.row.platform or 'neutral'}_{name}")


def sections(summary: str) -> Iterator[SummarySection]:
    """Split a summary into its sections and its special lines, in either language."""
    text = summary.replace("\xa0", " ").replace("\u3000", " ")
    for section in _under_headings(text):
        yield from _with_special_lines(text, section)


def _under_headings(text: str) -> Iterator[SummarySection]:
    """Split a summary at its headings: `## name`, `**name**` or `name:`."""
    name = None
    start = 0
    depth = 0  # How many `#` the open section's heading has, if it is one of ours.
    for line in _heading_pattern().finditer(text):
        title = line["title"] or line["known"] or ""
        named_section = _name_of(title.strip().lower())
        if _starts_a_section(line, named_section, name, depth):
            yield SummarySection(name, start, line.start())
            name = named_section
            start = line.end()
            depth = len(line["level"] or "") if named_section else 0
    yield SummarySection(name, start, len(text))


def texts_by_heading(summary: str) -> dict[str | None, str]:
    """Give each section's text. What follows a part that code wrote is under no heading."""
    texts: dict[str | None, str] = {None: ""}
    # The mark closes code's section, so the writer's part is read just as it was when it was saved.
    for part in summary.split(FILLED_IN):
        for section in sections(part):
            own = part[section.start : section.end]
            texts[section.name] = f"{texts.get(section.name, '')}\n{own}".strip()
    return texts


def _with_special_lines(text: str, section: SummarySection) -> Iterator[SummarySection]:
    """Cut the special lines out of a section, which goes on after each of them."""
    start = section.start
    if section.name != "evidence":  # A customer's words may start like a special line.
        for line in _special_line_pattern().finditer(text, section.start, section.end):
            yield SummarySection(section.name, start, line.start())
            yield SummarySection(_name_of(line["name"].lower()), line.start("said"), line.end())
            start = line.end()
    yield SummarySection(section.name, start, section.end)


def _starts_a_section(
    line: re.Match[str], named_section: str | None, open_section: str | None, depth: int
) -> bool:
    """Whether a line that looks like a heading is one.

    `depth` is the number of `#` in the open section's heading, or 0 if that is not one of ours.
    """
    level = len(line["level"] or "")
    if open_section == "evidence" and 1 < depth < level:
        # Quotes may be grouped under any title, even one of ours.
        return named_section == "questions"
    if level and named_section:
        return True
    if level:
        is_hashtag = not line["space"]
        is_subheading = 0 < depth < level
        return not is_hashtag and not is_subheading
    if named_section == "evidence":
        return True
    if _special_line_pattern().match(line.string, line.start()):
        # It is cut out later. But it ends a list of quotes that has only a loose heading.
        return open_section == "evidence" and not depth
    # Among real headings, "Name: …" is a line of text.
    return named_section in JUDGEMENTS and not depth


@lru_cache(maxsize=1_000)
def _name_of(title: str) -> str | None:
    """Name the section that a heading in lower case stands for, if it is one of ours."""
    for spelling, name in _spellings().items():
        if title.startswith(spelling):
            return name
    if _EVIDENCE.match(title) and not title.endswith(("样本摘要", "sample summary")):
        return "evidence"
    return None


@cache
def _heading_pattern() -> re.Pattern[str]:
    """Match a `#` heading with any title, or a line that starts with one of our headings."""
    emoji = r"[\u2600-\u27bf\ufe0f\U0001f000-\U0001faff]"
    lead = rf"[*_【]{{0,2}}(?:{emoji}{{1,3}} ?)?[\d一二三四五六七八九]?[.、)]? ?"
    known = "|".join(map(re.escape, _spellings()))
    marked = rf"(?P<level>#{{1,6}})(?P<space> *){lead}(?P<title>[^\n:：*]*)"
    plain = (
        rf"(?:[-*+•·] *|\d[.、)] *)?{lead}(?P<known>{_LOOSE_EVIDENCE}|{known}) *(?=[*_】:：\n]|$)"
    )
    return re.compile(rf"^ {{0,3}}(?:{marked}|{plain})[*】:：]*", re.MULTILINE | re.IGNORECASE)


@cache
def _special_line_pattern() -> re.Pattern[str]:
    """Match `name: words`, with any bullet, number or emphasis, and the lines indented under it.

    Writers also run such lines together, so one may start after a sentence, and end at the next.
    """
    names = [spelling for spelling, name in _spellings().items() if name in SPECIAL_LINES]
    known = "|".join(map(re.escape, names))
    start = r"(?:^|(?<=[。！？；])|(?<=[.!?;] ))"
    bullet = r"(?:[^\w\s“\"「]|[ \t_]|\d{1,2}[.、)]){0,12}"
    colon = r"[*_`】\] ]*[:：][*_`]*"
    another = rf"{start}{bullet}(?:{known}){colon}"
    character = rf"(?:(?!{another}).)"
    said = rf" *(?=\S){character}+(?:\n(?!{another})[ \t]+\S.*)*"
    pattern = rf"{start}{bullet}(?P<name>{known})(?>{colon})(?P<said>{said})"
    return re.compile(pattern, re.MULTILINE | re.IGNORECASE)


@cache
def _spellings() -> dict[str, str]:
    """The name of each section, by every wording of its heading."""
    return {
        say(language, f"summary.{platform}_{name}").lower(): name
        for language in LANGUAGES
        for platform in ("xiaohongshu", "neutral")
        for name in (*JUDGEMENTS, *FACTS)
    }
