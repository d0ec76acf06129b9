"""What stands around a quote on its line: refs, a label, a source, or a whole sentence."""

import re
from dataclasses import dataclass

OTHER_QUOTE = "\0"  # Stands for each of the line's other quotes.
REACH = 160  # Characters. What is further from a quote says nothing about it.
PACK_REF = r">?(\d{1,9})…?(?: [^|\s][^|\n]{0,200}(?<! ))?\|"  # As in `>4 ♥9|words`.

_NUMBER = r"(?:0|[1-9]\d{0,8})"
_NO_REF = r"[\d/-]|\s*(?:个?点?赞|[条人次星年]|(?:like|star|time)s?\b)"  # It is a date or a count.
_SPAN = rf"{_NUMBER}(?:\s*[-–~～]\s*{_NUMBER})?(?!{_NO_REF})"
_SPANS = rf"{_SPAN}(?:(?:\s*[,，、]\s*#?|\]\s?\[){_SPAN})*"
_BRACKETED = rf"[\[(（【]\s*({_SPANS})\s*[\])）】]"
_NAMED = rf"(?:\brefs?|编号)\s*[:：.#]?\s*({_SPANS})(?!\w)"
_BULLET = r"[\s>*_+•-]*(?:\d+[.、)]\s*)?"
_REFS_AFTER = re.compile(
    rf"^[\s,.，。*_|]*(?:{_BRACKETED}|[\[(（【—\s-]*#({_SPANS})(?!\w))|{_NAMED}", re.I
)
_REFS_BEFORE = re.compile(
    rf"(?:^{_BULLET}(?:{PACK_REF}|#({_SPANS}))|{_BRACKETED}|{_NAMED})[\s*_:：|\])）】]*$", re.I
)

_BETWEEN_QUOTES = r"[\s*_,;/、，；]"
_BARE = re.compile(_BULLET)
_LABEL = re.compile(rf"(?:^{_BULLET}|[:：|—\])）】])(?:{_BETWEEN_QUOTES}|\0)*$")
_NAMES_TERMS = re.compile(r"(?:词|标签|主题|术语|(?:word|term|tag|theme|label)s?)[\s*]*[:：]", re.I)
_ONLY_A_SOURCE = re.compile(
    rf"(?:{_BETWEEN_QUOTES}|[.。\0])*(?:$|[\[(（【—–#|♥×]|--?\s|ref\b|编号)", re.I
)
_SPEAKS = r"(?:说|写道|表示|抱怨|吐槽|问|原话|\b(?:said|says|wrote|writes|asks|asked))"
_SPEECH_BEFORE = re.compile(rf"{_SPEAKS}[\s:：,，]*$")
_SPEECH_AFTER = re.compile(
    rf"[\s,，]*(?:(?:\w+ ){{0,3}}|\w{{0,6}}(?:用户|顾客|人|评论)\w{{0,2}}){_SPEAKS}(?!\w)"
)
_KIND_OF = re.compile(
    r"[类型式党派]|[这那一][类种个词]|的(?:说法|人|用户|评论)|字眼|标签|主题| (?:theme|label|tag)"
)
_CLAUSE = re.compile(
    r"[了吗吧啊呢呀哦]$|[很太真我挺]|[，。！？,.!?]|\b(?:i|we|my|it|is|was|are|were|too|very)\b",
    re.I,
)
_LONGEST_TERM = 8  # Chinese characters; a word counts as two.


def is_short(words: str) -> bool:
    """Whether they are few enough to be a term."""
    latin_words = re.findall(r"[!-~]+", words)
    other_characters = re.findall(r"[^\0-~]", words)
    return 2 * len(latin_words) + len(other_characters) <= _LONGEST_TERM


@dataclass(frozen=True)
class Surroundings:
    before: str
    after: str

    @property
    def own_after(self) -> str:
        """What follows the quote, up to the line's next one."""
        return self.after.partition(OTHER_QUOTE)[0]

    @property
    def refs(self) -> str:
        """Its refs. Those between two quotes are the first's, unless refs lead the line."""
        line_start, other_quote, since_other = self.before.partition(OTHER_QUOTE)
        match = _REFS_BEFORE.search(line_start)
        if match and other_quote:
            match = _REFS_BEFORE.search(since_other)
        if match is None:
            match = _REFS_AFTER.search(self.own_after)
        if match is None:
            return ""
        written = next(filter(None, match.groups()))
        return re.sub(r"\]\s?\[", ",", written).replace("#", "")

    @property
    def is_set_apart(self) -> bool:
        """Whether it has no more than a label before it, and its source or its speaker after."""
        if not _LABEL.search(self.before) and not _REFS_BEFORE.search(self.before):
            return False
        return bool(_ONLY_A_SOURCE.match(self.after) or _SPEECH_AFTER.match(self.after))

    def makes_a_term(self, words: str, *, is_evidence: bool) -> bool:
        """Whether they are a few words in the run of a sentence, which no one is said to speak."""
        if not is_short(words):
            return False
        if _KIND_OF.match(self.after):
            return True
        if self._is_listed(is_evidence) or self._is_cited():
            return False
        if _SPEECH_BEFORE.search(self.before) or _SPEECH_AFTER.match(self.after):
            return False
        return not _CLAUSE.search(words)

    def _is_listed(self, is_evidence: bool) -> bool:
        """Whether it is in a list of quotes. Under the evidence heading it may be labelled."""
        if not self.is_set_apart:
            return False
        if is_evidence:
            return not _NAMES_TERMS.search(self.before)
        return bool(_BARE.fullmatch(self.before))

    def _is_cited(self) -> bool:
        """Whether it has refs that stand as its source, and not in the run of a sentence."""
        if not self.refs:
            return False
        return bool(_ONLY_A_SOURCE.match(self.after) or _REFS_BEFORE.search(self.before))
