"""Parse a line of labels, such as `3 价-“太贵了” 服+, 7,12-15 隐?`.

A line holds entries. An entry is refs and then labels. A label is a code, a stance, perhaps a
subject, and perhaps a quote: `3续-@小米“不耐用”续+@华为`.
"""

import re
from collections.abc import Collection

from voc_hooks.schema.findings import OVERALL, REST, Finding
from voc_hooks.vocabulary import RESERVED_WORDS, STANCE_WORDS, stance_name

_RANGE = r"\d+(?:\s?[-–~～]\s?\d+)?"
_SPAN = rf"[>#]?{_RANGE}(?:\^\d+)?"  # A page may show a reply with its parent: `>12^7`.
REFS = re.compile(
    rf"""
    (?: (?P<picture> (?:图片?|pic(?:ture)?) \s* \d+ )
      | (?P<rest> rest\b | 其余 )
      | (?P<refs> {_SPAN} (?: \s*[,，、]\s* {_SPAN} | \s+ {_SPAN} (?=[\s,，]) )* )
    ) \s* [:：|.]? \s*
    """,
    re.IGNORECASE | re.VERBOSE,
)
QUOTE = re.compile(r'\s*(?:“((?:[^“”]|“[^“”]*”)+)”|"([^"]+)"|「([^」]+)」)')

_SIGNS = re.escape("".join(word for word in STANCE_WORDS if not word.isalpha()))
_WORDS = "|".join(sorted(filter(str.isalpha, STANCE_WORDS), key=len, reverse=True))
_STANCE = re.compile(
    rf"""
    \s* (?: (?P<both> \+/?- | -/?\+ | ± )
          | (?P<sign> [{_SIGNS}] )
          | [:：(（]? \s* (?P<word> {_WORDS} ) \b [)）]?
        )
    """,
    re.IGNORECASE | re.VERBOSE,
)
_END_OF_NAME = rf'(?=[\s:：(（“",，;；±@＠{_SIGNS}]|$)'
_RESERVED_NAME = re.compile(rf"(?:{'|'.join(RESERVED_WORDS)})(?![^\W\d])", re.IGNORECASE)
_UNKNOWN_NAME = re.compile(rf'[^{_SIGNS}“"「,，;；@＠]*[^{_SIGNS}“"「,，;；@＠\s]')
_REST_LAST = re.compile(r"^([^\W\d]+)\s*[:：]?\s+rest$")  # As in `noise: rest`.
_NEXT_ENTRY = re.compile(r"(?<=\D)[,，;；]\s*(?=\d|rest)")
_GAPS = " \t\u3000,，;；、"
_AT = re.compile(r"\s*[@＠]\s*")
_OVERALL = re.compile("[*＊]")
_STANCE_AND_AT = re.compile(rf"[{_SIGNS}±][@＠]")
_NOTHING = "(?!)"


class LabelLineReader:
    """Collects a finding for each label. The codebook says later whether it needs a stance."""

    def __init__(self, known: Collection[str], subjects: Collection[str] = ()) -> None:
        self.findings: list[Finding] = []
        self.bad_entries: list[str] = []
        names = _longest_first(known)
        self._known_name = re.compile(f"(?:{names}){_END_OF_NAME}", re.IGNORECASE)
        # Workers write no spaces, so a recode's `3other 价+` comes as `3other价+`.
        self._other_before_label = re.compile(rf"other(?=(?:{names})[{_SIGNS}])", re.IGNORECASE)
        self._subject_patterns = _subject_patterns(_longest_first(subjects), names)
        self._left = ""  # What is still to be read of the line.

    def read(self, line: str) -> None:
        """Read one line. An entry that makes no sense spoils only itself."""
        self._left = _REST_LAST.sub(rf"{REST} \1", line)
        while self._left:
            text = self._left
            try:
                self.findings += self._entry()
            except ValueError:
                following = _NEXT_ENTRY.search(text)
                end = following.start() if following else len(text)
                self.bad_entries.append(text[:end])
                self._left = text[end:].lstrip(_GAPS)

    def _entry(self) -> list[Finding]:
        """Take one entry off the line: its refs, and a finding for each label after them."""
        head = self._take(REFS)
        if head is None:
            raise ValueError(self._left)
        refs = re.findall(rf"(?<![\d^]){_RANGE}", head["refs"] or "")
        if head["rest"]:
            refs = [REST]
        findings: list[Finding] = []
        while True:
            theme = self._name_after(findings)
            subjects = self._subjects(is_before_stance=True)
            stance = self._stance()
            subjects += self._subjects(is_before_stance=False)
            quote_stands_apart = self._left[:1].isspace()
            finding = Finding.model_construct(
                theme=theme, stance=stance, refs=refs, picture=head["picture"], quote=self._quote()
            )
            if finding.quote and not subjects:
                subjects = self._subjects(is_before_stance=False)
            findings += [finding.model_copy(update={"subject": each}) for each in subjects[1:]]
            finding.subject = subjects[0] if subjects else ""
            findings.append(finding)
            self._left = self._left.lstrip(_GAPS)
            if not self._has_another_label():
                break
        earlier = findings[:-1]
        if quote_stands_apart and earlier and not any(each.quote for each in earlier):
            finding.quote = None  # At the end of an entry, it may be meant for any of its labels.
        return findings

    def _name_after(self, earlier: list[Finding]) -> str:
        """Take a label's theme. `续-@米+@华` repeats it, and `3+@华` has none."""
        if self._take(_OVERALL):
            return OVERALL
        if _STANCE_AND_AT.match(self._left):
            return earlier[-1].theme if earlier else OVERALL
        if not earlier and _AT.match(self._left):
            return OVERALL
        return self._name()

    def _subjects(self, *, is_before_stance: bool) -> list[str]:
        """Take the subjects that come next, each after its `@`."""
        patterns = self._subject_patterns[is_before_stance]
        subjects = []
        while self._take(_AT):
            name = next(filter(None, map(self._take, patterns)), None)
            if name is None:
                raise ValueError(self._left)
            subjects.append(name[0])
        return subjects

    def _name(self) -> str:
        """Take a theme's code or name off the line. A known one is tried first."""
        for pattern in (self._known_name, self._other_before_label, _RESERVED_NAME, _UNKNOWN_NAME):
            name = self._take(pattern)
            if name:
                return name[0]
        raise ValueError(self._left)

    def _stance(self) -> str | None:
        stance = self._take(_STANCE)
        if stance is None:
            return None
        if stance["both"]:
            return "mixed"
        return stance_name(stance["sign"] or stance["word"])

    def _quote(self) -> str | None:
        quote = self._take(QUOTE)
        if quote is None:
            return None
        return next(words for words in quote.groups() if words)

    def _has_another_label(self) -> bool:
        """Whether a label comes next, and not the end or the next entry's refs."""
        if not self._left:
            return False
        return self._starts_with_code() or REFS.match(self._left) is None

    def _starts_with_code(self) -> bool:
        """Whether a known code with a stance comes next.

        A client's codes may be numbers: `101-` is a label, and `101-105` refs.
        """
        name = self._known_name.match(self._left)
        if name is None:
            return False
        stance = _STANCE.match(self._left, name.end())
        if stance is None:
            return False
        following = self._left[stance.end() :][:1]
        return not (name[0].isdecimal() and following.isdecimal())

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        """Match the start of what is left, and move past it."""
        match = pattern.match(self._left)
        if match:
            self._left = self._left[match.end() :]
        return match


def _longest_first(words: Collection[str]) -> str:
    return "|".join(map(re.escape, sorted(words, key=len, reverse=True))) or _NOTHING


def _subject_patterns(subjects: str, themes: str) -> dict[bool, list[re.Pattern[str]]]:
    """The ways to tell where a subject's name ends, best first, by whether its stance is to come.

    With no spaces, it ends where the next label begins. A known subject before an unknown code is
    still taken, so that the refusal can name that code.
    """
    gap = r'[\s,，;；、“"「@＠]|$'
    next_label = rf"(?:{themes}|[*＊]|other)[{_SIGNS}±]"
    new_name = rf'(?:[^\s,，;；、“"「@＠*＊{_SIGNS}]|(?<=[a-z])-(?=[a-z]))+?'
    before_stance = [rf"(?:{subjects}|{new_name})(?={gap}|[{_SIGNS}±])"]
    after_stance = [
        rf"(?:{subjects})(?={gap}|{next_label}|{_STANCE_AND_AT.pattern})",
        rf"{new_name}(?={gap}|{next_label})",
        subjects,
    ]
    return {
        True: [re.compile(pattern, re.IGNORECASE) for pattern in before_stance],
        False: [re.compile(pattern, re.IGNORECASE) for pattern in after_stance],
    }
