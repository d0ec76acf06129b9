"""Pick the quotes out of what a model wrote."""

import re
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
      ((?: [^"＂“”\n]
         | \n(?![ \t]*(?:[-*"]|\#+\ |\n))
         | (?<=[\ \\])"[A-Za-z][^"\n]*(?<!\ )"(?=[^"\n]*")   # A quote within it.
      )+) ["＂“”]
    | (?<![A-Za-z0-9]) ['‘] ((?:[^'‘’\n] | (?<=[A-Za-z])['’](?=[A-Za-z]))+) ['’] (?![A-Za-z0-9])
    | [“「] ([^\n]+)   # One that is never closed.
    """,
    re.VERBOSE,
)
# A quote with no marks: a `>` line, or a line that was copied from the pack.
_LINE = re.compile(
    rf"""
    ^[^\S\n]*+ (?:(?:[-*+]|\d+\.)[^\S\n]+)?
    (?: (?:[>＞][^\S\n]*)++ (?:[-*][^\S\n]+)? | (?=(?-x:{PACK_REF})(?!\ ?[“「"])[^|\n]*$) )
    (?P<words>\S.*)
    """,
    re.MULTILINE | re.VERBOSE,
)
_LEAD = re.compile(  # What may stand before such a line's words: a ref, a label or a number.
    rf"{PACK_REF}"
    r"|\**(?:[\[(（【][^\[\]()（）【】]{1,40}[\])）】][:：]?|[^:：，。,]{1,24}[:：])\**"
    r"|\d+[.、] "
)
_ATTRIBUTION = re.compile(  # What may stand after them: a source or their likes.
    r"(?:[\[(（【][^\[\]()（）【】]*[\])）】]|(?:——|—|--| – |\bref\b|#\d)[^—]{0,60}|[♥×]\d+)"
    r"[\s.。*]*$"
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
    # A `>` line has no marks, so its ends may be its own words, or a label and a source.
    shorter: tuple[str, ...] = ()

    @property
    def readings(self) -> tuple[str, ...]:
        """The words that may be meant, the longest first."""
        return (self.text, *self.shorter)


def quotes_in(
    text: str, start: int = 0, end: int | None = None, *, is_evidence: bool = False
) -> list[Quote]:
    """Find the quotes in a summary, or in a part of one. Terms and translations are none.

    Under the evidence heading, even a few words after a label or in a table's cell are a quote.
    """
    if end is None:
        end = len(text)
    quotes: list[Quote] = []
    for line in _LINE.finditer(text, start, end):
        if not _is_a_quote(line["words"].rstrip()):
            continue
        _add_marked(quotes, text, start, line.start(), is_evidence)
        start = line.end()
        quote = _of_line(line)
        says_translation = _TRANSLATION_LINE.match(quote.text)
        is_translation = says_translation and _follows_another_language(quote.readings[-1], quotes)
        if not is_translation:
            quotes.append(quote)
    _add_marked(quotes, text, start, end, is_evidence)
    return quotes


def marked_in(text: str) -> list[Quote]:
    """Find all that stands in quotation marks. A reader takes even a term for a quote."""
    quotes = []
    for match in _MARKED.finditer(text):
        words = _words_of(match)
        if words and not _CODE.match(text, match.start()):
            quotes.append(Quote(words, match.start(), match.end(), beside="", refs=""))
    return quotes


def quoted_in_summary(text: str) -> list[Quote]:
    """Find a summary's quotes, with their refs, and the terms that it has in quotation marks."""
    quotes = quotes_in(text)
    terms = []
    for each in marked_in(text):
        if not any(quote.start < each.end and each.start < quote.end for quote in quotes):
            terms.append(each)
    return sorted([*quotes, *terms], key=lambda quote: quote.start)


def _words_of(marked: re.Match[str]) -> str:
    """Give the words between the marks. Each kind of mark has a group, and only one matched."""
    return next(filter(None, marked.groups())).strip()


def _is_a_quote(line: str) -> bool:
    """Whether a whole `>` line is a quote.

    A `>` line is none if it only names a source, or sets off words that have their own marks.
    """
    if _ATTRIBUTION.fullmatch(line) or _SOURCE_LINE.match(line):
        return False
    marked = _MARKED.search(line)
    return marked is None or not _surroundings(line, marked, 0).is_set_apart


def _of_line(line: re.Match[str]) -> Quote:
    """Read a `>` line in each way that it may be meant: with and without its label and sources."""
    words = line["words"].rstrip()
    readings = _without_sources(words)
    shortest = readings[-1]
    shorter = readings[1:]
    lead = ""
    match = _LEAD.match(shortest)
    if match and match[0] != shortest:
        lead = match[0]
        shorter += [reading[len(lead) :].strip() for reading in readings]
    around = Surroundings(lead, words[len(shortest) :])
    start = line.start("words")
    beside = f"{lead} {around.after}"
    return Quote(words, start, start + len(words), beside, around.refs, tuple(shorter))


def _without_sources(words: str) -> list[str]:
    """List a line, and then the line as each source is taken off its end."""
    readings = [words]
    for _ in range(_MOST_SOURCES):
        source = _ATTRIBUTION.search(words, max(1, len(words) - 2 * REACH))
        if source is None:
            break
        words = words[: source.start()].rstrip()
        readings.append(words)
    return readings


def _add_marked(quotes: list[Quote], text: str, start: int, end: int, is_evidence: bool) -> None:
    """Add to `quotes` those in marks from `start` to `end`, but no term or translation."""
    for match in _MARKED.finditer(text, start, end):
        words = _words_of(match)
        around = _surroundings(text, match, start)
        if not words or around.makes_a_term(words, is_evidence=is_evidence):
            continue
        if _BEFORE_A_TRANSLATION.search(around.before) and _follows_another_language(words, quotes):
            continue
        refs = around.refs
        beside = around.own_after
        if not refs:  # A quote with a ref of its own is not from the picture that another names.
            beside += f" {around.before} {around.after}"
        words = re.sub(r"\n[ \t]*>", "\n", words)
        quotes.append(Quote(words, match.start(), match.end(), beside, refs))


def _surroundings(text: str, match: re.Match[str], start: int) -> Surroundings:
    """Give what stands near a quote on its line, with each other quote as `OTHER_QUOTE`."""
    before = text[max(start, match.start() - REACH) : match.start()].rpartition("\n")[2]
    after = text[match.end() : match.end() + 2 * REACH].partition("\n")[0]
    return Surroundings(_MARKED.sub(OTHER_QUOTE, before), _MARKED.sub(OTHER_QUOTE, after))


def _follows_another_language(words: str, quotes: list[Quote]) -> bool:
    """Whether the words are in another language than the last of the quotes so far."""
    return bool(quotes) and language_of(words) != language_of(quotes[-1].readings[-1])
