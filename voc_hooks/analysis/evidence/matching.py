"""Find a quote in a text, allowing for what people change when they quote, and for nothing else.

That is white space, letter case, the width of punctuation, dropped emoji and sticker codes, and
marked omissions. Other punctuation must be the same, since 不，好吃 is not 不好吃.
"""

import re
import unicodedata
from collections.abc import Iterable
from typing import NamedTuple

from voc_hooks.material.line_breaks import BREAK

_EMOJI = "\U0001f000-\U0001faff\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\u203c\u2049"
_DECORATION = re.compile(
    rf"[{_EMOJI}]|\[(?:[\u4e00-\u9fffA-Za-z0-9]{{1,8}}R|[\u4e00-\u9fff]{{1,5}}|doge)\]"
)
_INVISIBLE = "\u200b-\u200d\u20e3\ufe00-\ufe0f\ufeff\U000e0020-\U000e007f"
_SPELT_BREAK = r"\\{1,4}n|<br ?/?>"
_IGNORED = re.compile(rf"{_DECORATION.pattern}|{_SPELT_BREAK}|[\s#*`\\{_INVISIBLE}]")
# All that is ignored starts with one of these, which are far quicker to look for.
_MAY_BE_IGNORED = re.compile(rf"[{_EMOJI}\[<\s#*`\\{_INVISIBLE}]")
_OMISSION = re.compile(r"[\[(（【]\s*(?:[…⋯]+|\.{3,}|中?略|省略)\s*[\])）】]|[…⋯]+|\.(?: ?\.){2,}")
_NEGATION = re.compile(
    r"""
    (?: [\u4e00-\u9fff]{0,8}   # With its clause, since 不得不推荐 and 特别好看 deny nothing.
        (?:不|没有?|别|无法?|未)
        (?:是|太|会|怎么|算|那么|很|特别|能|想|敢|要|再|够|大|值得|建议|觉得){0,2}
      | \b(?:\w+n['’]t|(?:do|does|did|ca|wo|would|is|was)nt|(?:can)?not|never|no|hardly)[ ]
        (?:(?:\w+ly|very|so|that|too|even|ever|at\ all|be|a)\ ){0,2}
    )$""",
    re.IGNORECASE | re.VERBOSE,
)
_NEGATION_REACH = 32
_TONE = re.compile(r"吗[?？]?|[?？!！]")
_INSIDE_A_WORD = re.compile(
    r"""(?<=[a-zà-öø-ÿ])[a-zà-öø-ÿ] | (?<=n)['’]t\b
    | (?<=\d)(?:\d|\.\d|,\d{3}(?!\d)) | (?<=\d\.)\d | (?<=\d,)\d{3}(?!\d)""",
    re.IGNORECASE | re.VERBOSE,
)
_SAME_MARK = {"。": ".", "、": ",", "〜": "~", "—": "-", "–": "-", "【": "[", "】": "]"}
_SAME_MARK |= dict.fromkeys("“”‘’「」『』'", '"')
_EDGES = '.,!?;:~-"'
_SHORT_OMISSION = 6  # Characters. Leaving out so few saves nothing, and may turn the meaning round.


class Span(NamedTuple):
    start: int
    end: int


class NumberedText(NamedTuple):
    number: int
    text: str


class _Folding(dict[int, str]):
    """A table for `str.translate` that works out each character when it is first met."""

    def __missing__(self, code: int) -> str:
        folded = unicodedata.normalize("NFKC", chr(code)).casefold()
        return self.setdefault(code, _SAME_MARK.get(folded, folded))


_FOLDING = _Folding()


def plain(text: str) -> str:
    """Give a text the form in which texts are compared."""
    text = unicodedata.normalize("NFC", text)
    if _MAY_BE_IGNORED.search(text):
        text = _IGNORED.sub("", text)
    return text.translate(_FOLDING)


class Wanted:
    """A quote, ready to be looked for in many texts."""

    def __init__(self, quote: str) -> None:
        self._quote = quote.strip()
        # A quote that was copied from an answer has a slash where the text has a line break.
        self._unparted = None
        if BREAK in quote:
            self._unparted = Wanted(quote.replace(BREAK, "\n"))
        self._whole = plain(quote).strip(_EDGES)
        pieces = (plain(part).strip(_EDGES) for part in _OMISSION.split(quote))
        self._pieces = [piece for piece in pieces if piece]  # What stands between omissions.
        self._decorations = _DECORATION.findall(_OMISSION.sub("", quote))

    def excerpt(self, text: str) -> str | None:
        """Give the text's own words for the quote, or None where it does not hold it."""
        if not self._pieces:  # A quote of emoji alone must be there to the letter.
            if self._decorations and self._quote in text:
                return self._quote
            return None
        text = unicodedata.normalize("NFC", text)
        spans = self._find(text)
        if not spans:
            return None
        return _shown(text, spans)

    def span(self, text: str) -> Span | None:
        """Find it, from its first word to its last, in a text of composed characters."""
        if not self._pieces:
            return None
        spans = self._find(text)
        if not spans:
            return None
        return Span(spans[0].start, spans[-1].end)

    def _find(self, text: str) -> list[Span]:
        spans = self._find_as_written(text)
        if not spans and self._unparted and "\n" in text:
            return self._unparted._find(text)
        return spans

    def _find_as_written(self, text: str) -> list[Span]:
        """Find the quote's spans: to the letter, else in plain form, else around its omissions."""
        start = text.find(self._quote)
        if start >= 0:
            exact = Span(start, start + len(self._quote))
            if _is_whole_words(text, exact):
                return [exact]
        flat = plain(text)
        if not all(piece in flat for piece in self._pieces):
            return []
        if not all(decoration in text for decoration in self._decorations):
            return []
        places = _places(text)
        spans = _spans([self._whole], flat, text, places)
        if not spans and min(map(len, self._pieces)) > 1:  # Single characters could spell anything.
            spans = _spans(self._pieces, flat, text, places)
        return spans


def likeness(quote: str, text: str) -> float:
    """Give the share of the quote's short runs of characters that the text has too."""
    runs = _runs(plain(_OMISSION.sub("", quote)))
    flat = plain(text)
    return sum(run in flat for run in runs) / len(runs)


def nearest(quote: str, texts: Iterable[tuple[int, str]]) -> NumberedText | None:
    """Find the text that is most like a quote, and of those the shortest."""
    numbered = (NumberedText(number, text) for number, text in texts)
    return max(
        numbered, key=lambda each: (likeness(quote, each.text), -len(each.text)), default=None
    )


def likest_start(quote: str, text: str, length: int) -> int:
    """Find where the passage of `length` characters starts that is most like a quote."""
    starts = range(0, max(1, len(text) - length // 2), max(1, length // 4))
    return max(starts, key=lambda start: likeness(quote, text[start : start + length]))


def likest_part(quote: str, text: str, length: int) -> str:
    """Cut a text down to the passage that is most like a quote, and mark where it was cut."""
    start = 0
    if len(text) > length:
        start = likest_start(quote, text, length)
    words = " ".join(text[start : start + length].split())
    if start:
        words = f"…{words}"
    if start + length < len(text):
        words += "…"
    return words


def _runs(flat: str) -> set[str]:
    """Give every short run of neighbouring characters in a plain text."""
    size = 4 if flat.isascii() else 2  # Any English text has most pairs of letters.
    return {flat[index : index + size] for index in range(max(1, len(flat) - size + 1))}


def _places(text: str) -> list[int]:
    """For each character of a text's plain form, give the place in the text that it came from."""
    ignored = {index for match in _IGNORED.finditer(text) for index in range(*match.span())}
    places = []
    for index, character in enumerate(text):
        if index not in ignored:
            places += [index] * len(_FOLDING[ord(character)])
    return places


def _spans(pieces: list[str], flat: str, text: str, places: list[int]) -> list[Span]:
    """Find the pieces in order in `flat`, and give their spans in `text`. All must be there."""
    spans = []
    position = 0
    for piece in pieces:
        while True:
            position = flat.find(piece, position)
            if position < 0:
                return []
            span = Span(places[position], places[position + len(piece) - 1] + 1)
            if _is_whole_words(text, span):
                break
            position += 1
        spans.append(span)
        position += len(piece)
    return spans


def _is_whole_words(text: str, span: Span) -> bool:
    """Whether a span neither starts nor ends inside a word or a number.

    Keep "happy" from being found in "unhappy", "can" in "can't", and 50 in 150 or 1.50.
    """
    return not _INSIDE_A_WORD.match(text, span.start) and not _INSIDE_A_WORD.match(text, span.end)


def _shown(text: str, spans: list[Span]) -> str:
    """Join the spans' words, each with any denial before it, and end with the text's own tone."""
    shown = ""
    last = 0
    for start, end in spans:
        negation = _NEGATION.search(text, max(last, start - _NEGATION_REACH), start)
        if negation:
            start = negation.start()
        if shown and start - last <= _SHORT_OMISSION:
            shown += text[last:start]
        elif shown:
            shown += "…"
        shown += text[start:end]
        last = end
    tone = _TONE.match(text, last)
    if tone:
        shown += tone[0]
    return shown
