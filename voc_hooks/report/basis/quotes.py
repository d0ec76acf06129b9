"""The one door for quotes: which ones a report shows, and how much of each."""

from typing import TypedDict

from voc_hooks.analysis.evidence.sentences import Sentence, sentence_around, width_of
from voc_hooks.report.basis.corpus import Citation
from voc_hooks.report.basis.examples import Examples, cite
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.wording import clip

_LEAST_WIDTH = 100  # Only a sentence that runs on beyond this is ever cut.


class Shown(TypedDict):
    text: str  # The three parts together.
    before: str
    marked: str
    after: str
    unchecked: str  # The mark of a picture's quote that could not be checked, or "".


class Quotes:
    def __init__(self, totals: Totals, words: Phrasing) -> None:
        self._totals = totals
        self._words = words
        self.examples = Examples(totals)

    def of_finding(self, theme: Tally, stance: str, given: str | None) -> Citation | None:
        """The model's own choice while it still holds, or else one of that stance."""
        chosen = cite(self._totals, theme, given, stance) if given else None
        return chosen or next(iter(self.of_theme(theme, 1, stance)), None)

    def of_theme(self, theme: Tally, most: int, stance: str | None = None) -> list[Citation]:
        return self.examples.of(theme, most, stance)

    def shown(self, citation: Citation, length: int) -> Shown:
        """The whole sentence, masked, in about the width of `length` Chinese characters."""
        words, found = self._words, citation.found
        width, whole = (
            max(length, _LEAST_WIDTH),
            citation.record.text if citation.record else found.words,
        )
        sentence = sentence_around(found.words, whole, words.text) or Sentence(
            "", words.text(found.words), ""
        )
        if width_of(marked := sentence.marked) > 2 * width:
            sentence = Sentence(
                sentence.before, clip(marked, 2 * width * len(marked) // width_of(marked)), ""
            )
        before, marked, after = sentence.within(width)
        mark = "" if found.is_checked else words.say("picture_unchecked")
        return Shown(
            text=before + marked + after, before=before, marked=marked, after=after, unchecked=mark
        )
