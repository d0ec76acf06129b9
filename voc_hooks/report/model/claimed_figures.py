"""Find which of the figures at hand a claim is about."""

import re

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.share_words import bare_share
from voc_hooks.report.model.exhibit import ExhibitRow, Mark
from voc_hooks.wording import percent


def leading_figure(claim: str, of_all: Figure, of_subject: Figure | None) -> Figure:
    """Lead with the share among a subject's people, unless the claim gives only that of all."""
    if of_subject is None:
        return of_all
    if _cites(claim, bare_share(of_all)) and not _cites(claim, bare_share(of_subject)):
        return of_all
    return of_subject


def claimed_row(
    claim: str, whole: Figure, rows: list[ExhibitRow], *, is_cited: bool
) -> ExhibitRow | None:
    """Give the part of `whole` that a claim is about, or None if it is about the whole.

    `is_cited` says that the model chose these rows as its proof. A marked one is then its point.
    """
    if _cites(claim, bare_share(whole)):
        return None
    rows = [row for row in rows if row.cells[0].value is not None]
    with_share = [row for row in rows if _cites(claim, percent(_share(row), 1))]
    named = [row for row in rows if _names(claim, row.label)]
    choices = [[row for row in named if row in with_share]]
    if is_cited:
        high = [row for row in rows if row.cells[0].mark is Mark.HIGHER]
        choices += [with_share, named, high]
    else:
        choices.append([row for row in named if row.cells[0].mark])
    for choice in choices:
        if choice:
            return max(choice, key=_share)
    return None


def _share(row: ExhibitRow) -> float:
    return row.cells[0].value or 0


def _cites(claim: str, share: str) -> bool:
    return bool(share and re.search(rf"(?<![\d.–]){re.escape(share)}", claim))


def _names(claim: str, label: str) -> bool:
    """A label of one character, or a bare number, would be found in too many claims."""
    if len(label) < 2 or label.isdigit():
        return False
    return bool(re.search(rf"(?<![a-z]){re.escape(label)}(?![a-z])", claim, re.IGNORECASE))
