"""What a report says of a review: how it made the shares, or what one would buy."""

from collections.abc import Iterator
from math import ceil, sqrt

from voc_hooks.analysis.coding.reviews import Review, reviews_of
from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.model.contents import Contents
from voc_hooks.wording import listing

_FEW_ROWS = 50
_MORE_ROWS = 100
# A first pass has an F1 of about 0.8 against people's labels.
_TYPICAL_ERROR = 0.2
_Z = 1.96


def notice(contents: Contents) -> str:
    """Say in one line whether the shares allow for the model's errors."""
    figures = _of_themes(contents)
    if not figures:
        return ""
    if any(figure.is_corrected for figure in figures.values()):
        return _corrected_notice(contents)
    if _checked(contents):
        return _none_corrected(contents, figures)
    return contents.words.say("shares.notice_unchecked")


def advice(contents: Contents) -> str:
    """Tell the analyst the same, and what a review would do about it."""
    figures = _of_themes(contents)
    if not figures or any(figure.is_corrected for figure in figures.values()):
        return notice(contents)
    if _checked(contents):
        return contents.words.say("shares.advice_review", fact=notice(contents))
    return unchecked_notice(contents)


def _corrected_notice(contents: Contents) -> str:
    say = contents.words.say
    sentences = [say("shares.notice_corrected")]
    if _has_empty_stances(contents) and _split_as_labelled(contents):
        sentences.append(say("shares.notice_split"))
    return say("word.between_sentences").join(sentences)


def _none_corrected(contents: Contents, figures: dict[str, Figure]) -> str:
    if any(figure.obstacle == "later" for figure in figures.values()):
        return contents.words.say("shares.notice_later")
    return contents.words.say("shares.notice_as_labelled")


def unchecked_notice(contents: Contents) -> str:
    """Say what checking some rows would buy, or nothing once a person has checked any."""
    figures = list(_of_themes(contents).values())
    if not figures or _checked(contents):
        return ""
    say = contents.words.say
    records = contents.totals.base.count.records + contents.totals.noise
    if records <= _FEW_ROWS:
        return say("shares.unchecked_few", count=records)
    few = {"few": _FEW_ROWS, "few_points": _widest_margin(contents, figures, _FEW_ROWS)}
    if records <= _MORE_ROWS:
        return say("shares.unchecked_some", count=records, **few)
    more_points = _widest_margin(contents, figures, _MORE_ROWS)
    return say("shares.unchecked", more=_MORE_ROWS, more_points=more_points, **few)


def method(contents: Contents) -> Iterator[str]:
    """Say how the shares were corrected, from how many rows, and what the reviewer saw."""
    say = contents.words.say
    figures = _of_themes(contents)
    rows = [figure.checked for figure in figures.values() if figure.is_corrected]
    if rows:
        count = f"{max(rows):,}"
        if min(rows) < max(rows):
            count = say("shares.rows_by_theme", least=min(rows), most=max(rows))
        yield say("shares.method", count=count)
        yield from _unchecked_splits(contents)
    left = [name for name, figure in figures.items() if figure.is_as_labelled]
    if left and rows:
        names = listing([contents.prose.name(name) for name in left], room=300)
        yield say("shares.themes_as_labelled", themes=names)
    elif left:
        yield _none_corrected(contents, figures)
    yield from _blindness(contents)


def _unchecked_splits(contents: Contents) -> Iterator[str]:
    """The rule is given even if it holds for no whole theme, since it may hold for a segment."""
    if not _has_empty_stances(contents) and not contents.brands.all:
        return
    say = contents.words.say
    yield say("shares.split_as_labelled")
    names = [contents.prose.name(name) for name in _split_as_labelled(contents)]
    if names:
        yield say("shares.themes_split_as_labelled", themes=listing(names, room=300))


def _has_empty_stances(contents: Contents) -> bool:
    return any(review.no_stance for review in _checked(contents))


def _split_as_labelled(contents: Contents) -> list[str]:
    """Name the corrected themes whose stances the review could not correct."""
    totals = contents.totals
    names = []
    for theme in totals.themes:
        if any(totals.figure(side).is_split_as_labelled for side in theme.sides.values()):
            names.append(theme.name)
    return names


def _blindness(contents: Contents) -> Iterator[str]:
    checked = _checked(contents)
    if not checked:
        return
    blind = sum(review.is_blind for review in checked)
    if blind == len(checked):
        yield contents.words.say("shares.blind")
    elif blind:
        yield contents.words.say("shares.partly_blind", count=blind, of=len(checked))
    else:
        yield contents.words.say("shares.not_blind")


def _checked(contents: Contents) -> list[Review]:
    return [review for review in reviews_of(contents.task).values() if review.checked_at]


def _of_themes(contents: Contents) -> dict[str, Figure]:
    totals = contents.totals
    return {theme.name: totals.figure(theme) for theme in totals.themes if theme.count.records}


def _widest_margin(contents: Contents, figures: list[Figure], rows: int) -> int:
    """Give half the widest interval that so many checked rows would leave, in points."""
    base = contents.totals.base.count.records
    drawn = rows / (base + contents.totals.noise)
    variances = []
    for figure in figures:
        share = figure.count.records / base
        variance = _variance_of_a_row(share) * (1 - drawn) / (drawn * base)
        if contents.words.trust.sample:
            variance += share * (1 - share) / base
        variances.append(variance)
    # Rows that show no error at all still leave some doubt.
    margin = max(_Z * sqrt(max(variances)), _Z / rows)
    return ceil(100 * margin)


def _variance_of_a_row(share: float) -> float:
    """How unsure one row is, if the model misses a theme as often as it gives it wrongly."""
    wrong = _TYPICAL_ERROR * min(share, 1 - share)
    if not wrong:
        return 0.0
    among_labelled = wrong * (1 - wrong / share)
    among_the_rest = wrong * (1 - wrong / (1 - share))
    return among_labelled + among_the_rest
