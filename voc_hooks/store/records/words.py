"""Find words in a text, whatever their case. The report's page does the same in JavaScript.

This is a substring search, since full-text indexes miss Chinese words of two characters. Case is
folded by Unicode's rules, as SQLite's own `lower()` and `NOCASE` know only ASCII.
"""

import re
from functools import lru_cache
from typing import NamedTuple

# The Latin letters that are left after folding, with those that have accents.
_LATIN = "a-zà-öø-ɏḀ-ỿ"
_QUOTED = re.compile('"([^"]+)"')


class Word(NamedTuple):
    """What is looked for."""

    folded: str
    is_whole: bool

    def is_in(self, folded_text: str) -> bool:
        return bool(self.positions_among([folded_text]))

    def positions_among(self, folded_texts: list[str]) -> list[int]:
        """Give the positions of the texts that hold it."""
        folded = self.folded
        found = [position for position, text in enumerate(folded_texts) if folded in text]
        if not self.is_whole:
            return found
        return [position for position in found if has_whole_word(folded_texts[position], folded)]

    def place_in(self, text: str) -> int | None:
        """Find where it first stands in a text that is not folded."""
        folded_text = fold(text)
        if self.is_whole:
            found = _whole_word(self.folded).search(folded_text)
        else:
            found = re.search(re.escape(self.folded), folded_text)
        if found is None:
            return None
        # Folding makes two letters of some, such as "ss" of "ß", which shifts all that follows.
        place = 0
        folded_place = 0
        while folded_place < found.start():
            folded_place += len(text[place].casefold())
            place += 1
        return place


def fold(text: str) -> str:
    """The form in which texts are searched. Phones and word processors curl an apostrophe."""
    return text.casefold().replace("’", "'")


def word_of(text: str) -> Word:
    """Read one of a selection's texts. Double quotes around it ask for a whole word."""
    quoted = _QUOTED.fullmatch(text)
    if quoted:
        return Word(fold(quoted[1]), is_whole=True)
    return Word(fold(text), is_whole=False)


def has_case(text: str) -> bool:
    """Whether it can be written in another case. Chinese and digits cannot."""
    return text.lower() != text.upper()


def has_latin(text: str) -> bool:
    return re.search(f"[{_LATIN}]", text.casefold()) is not None


def has_whole_word(folded_text: str, folded_word: str) -> bool:
    return _whole_word(folded_word).search(folded_text) is not None


@lru_cache(maxsize=1024)
def _whole_word(folded: str) -> re.Pattern[str]:
    """No Latin letter may run on from one of the word's own, but for the s of a plural."""
    pattern = re.escape(folded)
    if has_latin(folded[0]):
        pattern = f"(?<![{_LATIN}]){pattern}"
    if has_latin(folded[-1]):
        pattern = f"{pattern}s?(?![{_LATIN}])"
    return re.compile(pattern)
