"""The waves as the digest gives them, and as `changes` in users' own templates."""

from collections.abc import Callable, Iterator
from typing import Any

from voc_hooks.analysis.figures.figure import Figure
from voc_hooks.report.basis.share_words import share_with_making, uncorrected
from voc_hooks.report.model.changes import ThemeOverWaves, WaveChange, WaveComparison
from voc_hooks.report.render.cell_text import MARK_SIGNS
from voc_hooks.wording import clip, halves_up

_MOST_THEMES = 12
_MOST_COMPLAINTS = 5
_MOST_WAVES = 4
_LONGEST_CAUTION = 300

Say = Callable[..., str]


def digest_lines(comparison: WaveComparison, say: Say) -> Iterator[str]:
    field = comparison.field
    waves = comparison.waves[-_MOST_WAVES:]
    bases = " → ".join(f"{field}={wave.name} (n={wave.base.people})" for wave in waves)
    yield say("waves.digest", bases=bases)
    complaints = [row for row in comparison.complaints if row.latest and row.latest.mark]
    for row in (*comparison.themes[:_MOST_THEMES], *complaints[:_MOST_COMPLAINTS]):
        yield _line(row, say)
    figures = [figure for row in comparison.themes for figure in row.figures if figure]
    if uncorrected(figure.making for figure in figures) == "some":
        yield say("shares.change_of_labels")
    for caution in comparison.cautions[-_MOST_WAVES:]:
        yield clip(caution, _LONGEST_CAUTION)
    yield say("waves.digest_citing", wave=f"{field}={waves[-1].name}")


def changes_value(comparison: WaveComparison, say: Say) -> dict[str, Any]:
    """The latest wave against the one before it."""
    earlier, later = comparison.waves[-2:]
    text = say("waves.changes_note", earlier=earlier.label, later=later.label)
    rows = [
        {
            "theme": row.name,
            "before": _size(row.figures[-2], say),
            "now": _size(row.figures[-1], say),
            "points": 100 * row.latest.difference if row.latest else None,
            "change": _points(row.latest),
        }
        for row in comparison.themes
    ]
    return {"date": earlier.date, "text": " ".join([text, *comparison.cautions]), "rows": rows}


def _line(row: ThemeOverWaves, say: Say) -> str:
    name = f"{row.key}.{row.stance}" if row.stance else row.key
    figures = row.figures[-_MOST_WAVES:]
    shares = [share_with_making(figure, say) if figure else "–" for figure in figures]
    line = f"- {name}: {' → '.join(shares)}"
    if row.latest:
        line += f" ({_points(row.latest)})"
    return line


def _size(figure: Figure | None, say: Say) -> str:
    if figure is None:
        return say("waves.not_compared")
    return f"{figure.count.people:,} · {share_with_making(figure, say)}"


def _points(change: WaveChange | None) -> str:
    if change is None:
        return ""
    points = f"{halves_up(100 * change.difference):+.1f}".replace("-", "−")
    if change.mark:
        return points + MARK_SIGNS[change.mark]
    return points
