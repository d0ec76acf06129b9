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

    kept = sorted(range(len(rows)), key=claim_to_room, reverse=True)[:room]
    notes = exhibit.notes[1:] if exhibit.left_out else exhibit.notes
    left_out = exhibit.left_out + len(rows) - room
    *before, last = sorted(kept)
    skips_to_it = before == list(range(len(before))) and last > len(before) > 0
    rows = [rows[position] for position in sorted(kept)]
    shown = sum(not row.is_whole for row in rows)
    note = say("charts.left_out", shown=shown, of=shown + left_out)
    if skips_to_it and rows[-1].stands_out:  # It would seem to come straight after the others.
        note = say("charts.left_out_between", first=shown - 1, of=shown + left_out)
    return replace(exhibit, rows=rows, notes=[note, *notes], left_out=left_out)
