"""Say of how many people an exhibit's figures are."""

from collections.abc import Iterable
from dataclasses import replace

from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import Exhibit


def with_n(exhibit: Exhibit, say: Say, bases: Iterable[int] = ()) -> Exhibit:
    """End an exhibit's base with its n. Give `bases` where its cells have none of their own."""
    shown = [cell for row in exhibit.rows for cell in row.cells if cell.value is not None]
    of_cells = [cell.base for cell in shown if cell.base]
    sizes = of_cells or list(bases) or [0]
    if min(sizes) == max(sizes):
        sentence = say("charts.n", n=sizes[0])
    else:
        sentence = say("charts.n_range", least=min(sizes), most=max(sizes))
    return replace(exhibit, base=f"{exhibit.base} {sentence}".strip())
