"""Find where a text may stop, so that what is shown is whole sentences or clauses."""

import re

from voc_hooks.report.render.slides import measure

_SHORTEST_CLAUSE = 12  # In ems. Anything shorter is an opening, such as "Among parents,".
_PAIRS = (("(", ")"), ("（", "）"), ("“", "”"), ("「", "」"))
_COMMA = re.compile(r"(?:，\s*|,\s+)$")
_BEFORE_AN_ITEM = re.compile(r"(?!and |but |so )(?:[\w'’-]+ ){0,2}[\w'’-]+(?:,| and | or )")
_AFTER_AN_ITEM = re.compile(r", (?:\S+ ){1,3}$")
# Such a clause says nothing, or the opposite of what is meant, without the one after it.
_DEPENDENT = re.compile(
    r"(?:^|[.;:,] )(?:although|though|while|whereas|if|unless|when|because|since|despite|among)"
    r" [^,]*, $|(?:虽然|尽管|即使|如果|除非|因为|由于|不仅|不是)[^，。；]*，\s*$",
    re.IGNORECASE,
)


def sentence_ends(text: str) -> list[str]:
    """List the beginnings that are whole sentences, from the shortest to the text itself."""
    found = [each for each in _closed_beginnings(text) if _is_a_sentence(each, text)]
    return [*found, text]


def clause_ends(text: str) -> list[list[str]]:
    """List the beginnings that end in a semicolon or colon, and then those that end in a comma."""
    long_enough = [
        each for each in _closed_beginnings(text) if measure.text_width(each, 1) >= _SHORTEST_CLAUSE
    ]
    strong = [
        each
        for each in long_enough
        if measure.stands_alone(each) and not measure.ends_a_sentence(each)
    ]
    return [strong, [each for each in long_enough if _is_before_a_clause(each, text)]]


def without_last_mark(text: str) -> str:
    return text.rstrip(" ,.;:，。；：")


def with_full_stop(clause: str) -> str:
    if clause.rstrip().endswith(("，", "；", "：")):
        return without_last_mark(clause) + "。"
    return without_last_mark(clause) + "."


def _closed_beginnings(text: str) -> list[str]:
    """List the beginnings that leave no bracket or quotation open, except the whole text."""
    return [
        each
        for each in measure.beginnings(text)[:-1]
        if all(each.count(opening) <= each.count(closing) for opening, closing in _PAIRS)
    ]


def _is_a_sentence(beginning: str, text: str) -> bool:
    is_abbreviation = beginning.endswith(". ") and text[len(beginning) :].split()[0].islower()
    return measure.ends_a_sentence(beginning) and not is_abbreviation


def _is_before_a_clause(beginning: str, text: str) -> bool:
    if not _COMMA.search(beginning) or _DEPENDENT.search(beginning):
        return False
    if beginning.rstrip().endswith("，"):  # Chinese lists have a mark of their own.
        return True
    return not (_AFTER_AN_ITEM.search(beginning) or _BEFORE_AN_ITEM.match(text, len(beginning)))
