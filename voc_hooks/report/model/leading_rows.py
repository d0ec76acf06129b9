"""Cut an exhibit down to the rows that a slide has room for."""

from dataclasses import replace

from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import Chart, Exhibit

_MOST_ROWS = {Chart.BARS: 12, Chart.GROUPED_BARS: 8, Chart.NONE: 8}


def for_one_slide(exhibit: Exhibit, say: Say) -> Exhibit:
    """Keep the rows that a slide holds. Lines and points are never cut."""
    return leading_rows(exhibit, _MOST_ROWS.get(exhibit.chart, len(exhibit.rows)), say)


def leading_rows(exhibit: Exhibit, most: int, say: Say) -> Exhibit:
    """Keep so many rows, in their order. The first note then says how many there are in all.

    A row that stands out is always kept, and one with a mark goes before the others.
    """
    rows = exhibit.rows
    room = max(most, sum(row.stands_out for row in rows))
    if len(rows) <= room:
        return exhibit

    def claim_to_room(position: int) -> tuple[bool, bool, float]:
        row = rows[position]
        return row.stands_out, any(cell.mark for cell in row.cells), row.priority

    by_claim = sorted(range(len(rows)), key=claim_to_room, reverse=True)
    positions = sorted(by_claim[:room])
    kept = [rows[position] for position in positions]
    left_out = exhibit.left_out + len(rows) - room
    shown = sum(not row.is_whole for row in kept)
    note = say("charts.left_out", shown=shown, of=shown + left_out)
    if kept[-1].stands_out and _skips_to_the_last(positions):
        note = say("charts.left_out_between", first=shown - 1, of=shown + left_out)
    notes = exhibit.notes[1:] if exhibit.left_out else exhibit.notes
    return replace(exhibit, rows=kept, notes=[note, *notes], left_out=left_out)


def _skips_to_the_last(positions: list[int]) -> bool:
    """Whether they are like 0, 1, 2, 9. The last row would then seem to be the next in rank."""
    leading = positions[:-1]
    if not leading or leading != list(range(len(leading))):
        return False
    return positions[-1] > len(leading)
