"""The one door for quotes: which ones a report shows, and how much of each."""

from dataclasses import dataclass

from voc_hooks.analysis.evidence.sentences import Sentence, sentence_around, width_of
from voc_hooks.report.basis.corpus import Citation
from voc_hooks.report.basis.examples import Examples, cite
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.wording import clip

_LEAST_WIDTH = 100  # Only a sentence that runs on beyond this is ever cut.


@dataclass(frozen=True)
class QuotedWords:
    """The words that were quoted, between the rest of their sentence."""

    before: str
    marked: str
    after: str
    is_checked: bool = True  # Words from a picture can be checked only with OCR.

    @property
    def text(self) -> str:
        return self.before + self.marked + self.after


class Quotes:
    def __init__(self, totals: Totals, words: Phrasing) -> None:
        self._totals = totals
        self._words = words
        self.examples = Examples(totals)

    def of_finding(
        self, theme: Tally, stance: str, given: str | None, quoted: set[str]
    ) -> list[Citation]:
        """Give the model's own choice while it still holds, or else one quote of that stance.

        One whose text is not yet `quoted` goes first.
        """
        if given:
            chosen = cite(self._totals, theme, given, stance)
            if chosen:
                return [chosen]
        best = self.of_theme(theme, len(quoted) + 1, stance)
        fresh = [citation for citation in best if citation.whole_text not in quoted]
        return (fresh or best)[:1]

    def of_theme(self, theme: Tally, most: int, stance: str | None = None) -> list[Citation]:
        return self.examples.of(theme, most, stance)

    def for_client(self, citation: Citation, length: int) -> QuotedWords:
        """Give a quote as `shown` does, without the codes of its stickers."""
        words = self.shown(citation, length)
        removed = self._words.stickers.removed
        text = removed(words.text)
        if text == words.text:
            return words
        marked = removed(words.marked).strip()
        if not marked or marked not in text:
            marked = text.strip() or self._words.say("only_stickers")
            return QuotedWords("", marked, "", words.is_checked)
        before, _, after = text.partition(marked)
        return QuotedWords(before, marked, after, words.is_checked)

    def shown(self, citation: Citation, length: int) -> QuotedWords:
        """Give the whole sentence, masked, in about the width of `length` Chinese characters."""
        width = max(length, _LEAST_WIDTH)
        quoted = citation.found.words
        sentence = sentence_around(quoted, citation.whole_text, self._words.text)
        if sentence is None:
            sentence = Sentence("", self._words.text(quoted), "")
        marked_width = width_of(sentence.marked)
        if marked_width > 2 * width:
            characters = 2 * width * len(sentence.marked) // marked_width
            sentence = Sentence(sentence.before, clip(sentence.marked, characters), "")
        before, marked, after = sentence.within(width)
        return QuotedWords(before, marked, after, citation.found.is_checked)
