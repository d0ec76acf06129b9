"""What stands around a quote on its line: refs, a label, a source, or a sentence that makes it a mere term."""

import re
from dataclasses import dataclass

OTHER_QUOTE = "\0"  # Stands for each of the line's other quotes.
REACH = 160  # Characters. What is further from a quote says nothing about it.
PACK_REF = r">?(\d{1,9})…?(?: [^|\s][^|\n]{0,200}(?<! ))?\|"  # As in `>4 ♥9|words`.

_NUMBER = r"(?:0|[1-9]\d{0,8})"
_SPAN = rf"{_NUMBER}(?:\s*[-–~～]\s*{_NUMBER})?(?![\d/-]|\s*(?:个?点?赞|[条人次星年]|(?:like|star|time)s?\b))"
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
    return (
        2 * len(re.findall(r"[!-~]+", words)) + len(re.findall(r"[^\0-~]", words)) <= _LONGEST_TERM
    )


@dataclass(frozen=True)
class Surroundings:
    before: str
    after: str

    @property
    def own_after(self) -> str:
        return self.after.partition(OTHER_QUOTE)[0]

    @property
    def refs(self) -> str:
        """Between two quotes, a ref goes with the first, unless the line began with one."""
        first, other, last = self.before.partition(OTHER_QUOTE)
        leading = _REFS_BEFORE.search(first)
        match = (
            leading and (_REFS_BEFORE.search(last) if other else leading)
        ) or _REFS_AFTER.search(self.own_after)
        return (
            re.sub(r"\]\s?\[", ",", next(filter(None, match.groups()))).replace("#", "")
            if match
            else ""
        )

    @property
    def is_set_apart(self) -> bool:
        """With no more than a label before it, and its source or its speaker after."""
        is_labelled = _LABEL.search(self.before) or _REFS_BEFORE.search(self.before)
        return bool(
            is_labelled and (_ONLY_A_SOURCE.match(self.after) or _SPEECH_AFTER.match(self.after))
        )

    def makes_a_term(self, words: str, *, is_evidence: bool) -> bool:
        """A few words in the run of a sentence, which no one is said to have spoken."""
        if not is_short(words):
            return False
        if _KIND_OF.match(self.after):
            return True
        may_be_listed = (
            not _NAMES_TERMS.search(self.before) if is_evidence else _BARE.fullmatch(self.before)
        )
        is_spoken = (
            _SPEECH_BEFORE.search(self.before)
            or _SPEECH_AFTER.match(self.after)
            or _CLAUSE.search(words)
        )
        is_cited = self.refs and (
            _ONLY_A_SOURCE.match(self.after) or _REFS_BEFORE.search(self.before)
        )
        return not ((may_be_listed and self.is_set_apart) or is_spoken or is_cited)
