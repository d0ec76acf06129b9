"""Find a quote in a text, allowing for what people change when they quote, and for nothing else.

That is white space, letter case, the width of punctuation, dropped emoji and sticker codes, and marked omissions.
Other punctuation must be the same, since 不，好吃 is not 不好吃.
"""

import re
import unicodedata
from collections.abc import Iterable

_EMOJI = "\U0001f000-\U0001faff\u2300-\u23ff\u2600-\u27bf\u2b00-\u2bff\u203c\u2049"
_DECORATION = re.compile(
    rf"[{_EMOJI}]|\[(?:[\u4e00-\u9fffA-Za-z0-9]{{1,8}}R|[\u4e00-\u9fff]{{1,5}}|doge)\]"
)
_INVISIBLE = "\u200b-\u200d\u20e3\ufe00-\ufe0f\ufeff\U000e0020-\U000e007f"
_SPELT_BREAK = r"\\{1,4}n|<br ?/?>"
_IGNORED = re.compile(rf"{_DECORATION.pattern}|{_SPELT_BREAK}|[\s#*`\\{_INVISIBLE}]")
_OMISSION = re.compile(r"[\[(（【]\s*(?:[…⋯]+|\.{3,}|中?略|省略)\s*[\])）】]|[…⋯]+|\.(?: ?\.){2,}")
_NEGATION = re.compile(
    r"""
    (?: [\u4e00-\u9fff]{0,8}   # With its clause, since 不得不推荐 and 特别好看 deny nothing.
        (?:不|没有?|别|无法?|未)(?:是|太|会|怎么|算|那么|很|特别|能|想|敢|要|再|够|大|值得|建议|觉得){0,2}
      | \b(?:\w+n['’]t|(?:do|does|did|ca|wo|would|is|was)nt|(?:can)?not|never|no|hardly)[ ]
        (?:(?:\w+ly|very|so|that|too|even|ever|at\ all|be|a)\ ){0,2}
    )$""",
    re.IGNORECASE | re.VERBOSE,
)
_NEGATION_REACH = 32
_TONE = re.compile(r"吗[?？]?|[?？!！]")
_INSIDE_A_WORD = re.compile(
    r"(?<=[a-zà-öø-ÿ])[a-zà-öø-ÿ]|(?<=n)['’]t\b|(?<=\d)(?:\d|\.\d|,\d{3}(?!\d))|(?<=\d\.)\d|(?<=\d,)\d{3}(?!\d)",
    re.I,
)
_SAME_MARK = {
    "。": ".",
    "、": ",",
    "〜": "~",
    "—": "-",
    "–": "-",
    "【": "[",
    "】": "]",
} | dict.fromkeys("“”‘’「」『』'", '"')
_EDGES = '.,!?;:~-"'
_SHORT_OMISSION = 6  # Characters. Leaving out so few saves nothing, and may turn the meaning round.


class _Folding(dict[int, str]):
    def __missing__(self, code: int) -> str:
        folded = unicodedata.normalize("NFKC", chr(code)).casefold()
        return self.setdefault(code, _SAME_MARK.get(folded, folded))


_FOLDING = _Folding()


def plain(text: str) -> str:
    """The form in which texts are compared."""
    return _IGNORED.sub("", unicodedata.normalize("NFC", text)).translate(_FOLDING)


class Wanted:
    """A quote, ready to be looked for in many texts."""

    def __init__(self, quote: str) -> None:
        self._quote = quote.strip()
        self._whole = plain(quote).strip(_EDGES)
        self._pieces = [
            piece for part in _OMISSION.split(quote) if (piece := plain(part).strip(_EDGES))
        ]
        self._decorations = _DECORATION.findall(_OMISSION.sub("", quote))

    def excerpt(self, text: str) -> str | None:
        """The text's own words for the quote, or None where it does not hold it."""
        if not self._pieces:
            return self._quote if self._decorations and self._quote in text else None
        spans = self._find(text := unicodedata.normalize("NFC", text))
        return _shown(text, spans) if spans else None

    def span(self, text: str) -> tuple[int, int] | None:
        """From its first word to its last, in a text of composed characters."""
        spans = self._find(text) if self._pieces else []
        return (spans[0][0], spans[-1][1]) if spans else None

    def _find(self, text: str) -> list[tuple[int, int]]:
        start = text.find(self._quote)
        end = start + len(self._quote)
        if start >= 0 and not (_cuts_a_word(text, start) or _cuts_a_word(text, end)):
            return [(start, end)]
        flat = plain(text)
        if not all(piece in flat for piece in self._pieces) or not all(
            each in text for each in self._decorations
        ):
            return []
        places = _places(text)
        spans = _spans([self._whole], flat, text, places)
        if not spans and min(map(len, self._pieces)) > 1:  # Single characters could spell anything.
            spans = _spans(self._pieces, flat, text, places)
        return spans


def likeness(quote: str, text: str) -> float:
    """The share of the quote's pairs of characters that the text has."""
    pairs, flat = _pairs(plain(_OMISSION.sub("", quote))), plain(text)
    return sum(pair in flat for pair in pairs) / len(pairs)


def nearest(quote: str, texts: Iterable[tuple[int, str]]) -> tuple[int, str] | None:
    return max(texts, key=lambda each: (likeness(quote, each[1]), -len(each[1])), default=None)


def likest_start(quote: str, text: str, length: int) -> int:
    starts = range(0, max(1, len(text) - length // 2), max(1, length // 4))
    return max(starts, key=lambda start: likeness(quote, text[start : start + length]))


def likest_part(quote: str, text: str, length: int) -> str:
    start = likest_start(quote, text, length) if len(text) > length else 0
    words = " ".join(text[start : start + length].split())
    return ("…" if start else "") + words + ("…" if start + length < len(text) else "")


def _pairs(flat: str) -> set[str]:
    size = 4 if flat.isascii() else 2  # Any English text has most pairs of letters.
    return {flat[index : index + size] for index in range(max(1, len(flat) - size + 1))}


def _places(text: str) -> list[int]:
    """For each character of the plain form, where in the text it came from."""
    ignored = {index for match in _IGNORED.finditer(text) for index in range(*match.span())}
    return [
        index
        for index, character in enumerate(text)
        if index not in ignored
        for _ in _FOLDING[ord(character)]
    ]


def _spans(pieces: list[str], flat: str, text: str, places: list[int]) -> list[tuple[int, int]]:
    spans, position = [], 0
    for piece in pieces:
        while (position := flat.find(piece, position)) >= 0:
            start, end = places[position], places[position + len(piece) - 1] + 1
            if not (_cuts_a_word(text, start) or _cuts_a_word(text, end)):
                break
            position += 1
        else:
            return []
        spans.append((start, end))
        position += len(piece)
    return spans


def _cuts_a_word(text: str, index: int) -> bool:
    """So that happy is not found in unhappy, can in can't, nor 50 in 150 or 1.50."""
    return _INSIDE_A_WORD.match(text, index) is not None


def _shown(text: str, spans: list[tuple[int, int]]) -> str:
    shown, last = "", 0
    for start, end in spans:
        if negation := _NEGATION.search(text, max(last, start - _NEGATION_REACH), start):
            start = negation.start()
        if shown:
            shown += text[last:start] if start - last <= _SHORT_OMISSION else "…"
        shown, last = shown + text[start:end], end
    return shown + (tone[0] if (tone := _TONE.match(text, last)) else "")
