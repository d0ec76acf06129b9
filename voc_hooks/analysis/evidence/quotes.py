"""Pick the quotes out of what a model wrote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from voc_hooks.analysis.evidence.surroundings import OTHER_QUOTE, PACK_REF, REACH, Surroundings
from voc_hooks.messages import language_of

_MARKED = re.compile(
    r"""
      “ ((?:[^“”\n] | \n(?![ \t]*(?:[-*]\ |\#+\ |\n)) | “[^“”\n]*”)+) ”
    | 「 ((?:[^「」\n] | \n(?![ \t]*(?:[-*]\ |\#+\ |\n)) | 「[^「」\n]*」)+) 」
    | 『 ([^『』\n]+) 』
    | « ([^«»\n]+) »
    | (?<![0-9]) ["＂“”]
      ((?:[^"＂“”\n] | \n(?![ \t]*(?:[-*"]|\#+\ |\n)) | (?<=[\ \\])"[A-Za-z][^"\n]*(?<!\ )"(?=[^"\n]*"))+) ["＂“”]
    | (?<![A-Za-z0-9]) ['‘] ((?:[^'‘’\n] | (?<=[A-Za-z])['’](?=[A-Za-z]))+) ['’] (?![A-Za-z0-9])
    | [“「] ([^\n]+)   # One that is never closed.
    """,
    re.VERBOSE,
)
_LINE = re.compile(
    rf"""
    ^[^\S\n]*+ (?:(?:[-*+]|\d+\.)[^\S\n]+)?
    (?: (?:[>＞][^\S\n]*)++ (?:[-*][^\S\n]+)? | (?=(?-x:{PACK_REF})(?!\ ?[“「"])[^|\n]*$) )
    (?P<words>\S.*)
    """,
    re.MULTILINE | re.VERBOSE,
)
_LEAD = re.compile(
    rf"{PACK_REF}|\**(?:[\[(（【][^\[\]()（）【】]{{1,40}}[\])）】][:：]?|[^:：，。,]{{1,24}}[:：])\**|\d+[.、] "
)
_ATTRIBUTION = re.compile(
    r"(?:[\[(（【][^\[\]()（）【】]*[\])）】]|(?:——|—|--| – |\bref\b|#\d)[^—]{0,60}|[♥×]\d+)[\s.。*]*$"
)
_SOURCE_LINE = re.compile(r"\**(?:来源|出处|source|from)\**[:：]", re.I)
_TRANSLATES = (
    r"(?:翻译|译文?|意为|即|英文|中文|\b(?:translat\w+|meaning|english|chinese|en))[\s*:：]*"
)
_BEFORE_A_TRANSLATION = re.compile(rf"(?:{_TRANSLATES}|\0[^\0]{{0,12}}[(（\[→=][\s*_]*)$", re.I)
_TRANSLATION_LINE = re.compile(rf"[*_(（]*{_TRANSLATES}[:：]", re.I)
_CODE = re.compile(r"""(?:(?<=[=|])|(?<=\w\()|(?<=["'],))["']""")  # As in title="x".
_MOST_SOURCES = 5


@dataclass(frozen=True)
class Quote:
    text: str
    start: int  # With its marks.
    end: int
    beside: str  # The part of its line where its source is named.
    refs: str  # As written.
    shorter: tuple[
        str, ...
    ] = ()  # A `>` line has no marks, so its ends may be its own words, or a label and a source.

    @property
    def readings(self) -> tuple[str, ...]:
        return (self.text, *self.shorter)


def quotes_in(
    text: str, start: int = 0, end: int | None = None, *, is_evidence: bool = False
) -> list[Quote]:
    """Under the evidence heading, even a few words after a label or in a table's cell are a quote."""
    end = len(text) if end is None else end
    found: list[Quote] = []
    for line in _LINE.finditer(text, start, end):
        if _is_a_quote(line["words"].rstrip()):
            _add_marked(found, text, start, line.start(), is_evidence)
            quote, start = _of_line(line), line.end()
            if not (
                _TRANSLATION_LINE.match(quote.text)
                and _follows_another_language(quote.readings[-1], found)
            ):
                found.append(quote)
    _add_marked(found, text, start, end, is_evidence)
    return found


def marked_in(text: str) -> list[Quote]:
    """All that stands in quotation marks, be it only a term. A reader takes each for a customer's words."""
    found = (
        (match, next(filter(None, match.groups())).strip()) for match in _MARKED.finditer(text)
    )
    return [
        Quote(words, *match.span(), "", "")
        for match, words in found
        if words and not _CODE.match(text, match.start())
    ]


def _is_a_quote(line: str) -> bool:
    """Not where it only names a source, or only sets off words that have marks of their own."""
    if _ATTRIBUTION.fullmatch(line) or _SOURCE_LINE.match(line):
        return False
    marked = _MARKED.search(line)
    return not (marked and _surroundings(line, marked, 0).is_set_apart)


def _of_line(line: re.Match[str]) -> Quote:
    readings = list(_without_sources(words := line["words"].rstrip()))
    lead = match[0] if (match := _LEAD.match(readings[-1])) and match[0] != readings[-1] else ""
    around = Surroundings(lead, words[len(readings[-1]) :])
    shorter = [*readings[1:], *(reading[len(lead) :].strip() for reading in readings if lead)]
    start = line.start("words")
    return Quote(
        words, start, start + len(words), f"{lead} {around.after}", around.refs, tuple(shorter)
    )


def _without_sources(words: str) -> Iterator[str]:
    yield words
    for _ in range(_MOST_SOURCES):
        if not (source := _ATTRIBUTION.search(words, max(1, len(words) - 2 * REACH))):
            return
        yield (words := words[: source.start()].rstrip())


def _add_marked(found: list[Quote], text: str, start: int, end: int, is_evidence: bool) -> None:
    for match in _MARKED.finditer(text, start, end):
        words, around = (
            next(filter(None, match.groups())).strip(),
            _surroundings(text, match, start),
        )
        if not words or around.makes_a_term(words, is_evidence=is_evidence):
            continue
        if not (
            found
            and _BEFORE_A_TRANSLATION.search(around.before)
            and _follows_another_language(words, found)
        ):
            refs = (
                around.refs
            )  # A quote with a ref of its own is not from the picture that another names.
            beside = (
                around.own_after if refs else f"{around.own_after} {around.before} {around.after}"
            )
            found.append(
                Quote(re.sub(r"\n[ \t]*>", "\n", words), match.start(), match.end(), beside, refs)
            )


def _surroundings(text: str, match: re.Match[str], start: int) -> Surroundings:
    before = text[max(start, match.start() - REACH) : match.start()].rpartition("\n")[2]
    after = text[match.end() : match.end() + 2 * REACH].partition("\n")[0]
    return Surroundings(_MARKED.sub(OTHER_QUOTE, before), _MARKED.sub(OTHER_QUOTE, after))


def _follows_another_language(words: str, found: list[Quote]) -> bool:
    return bool(found) and language_of(words) != language_of(found[-1].readings[-1])
