"""Say in a sentence what an exhibit of net sentiment shows. The client's own brand comes first."""

from voc_hooks.analysis.figures.sentiment import net_text
from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import Column, ExhibitRow


def of_net(rows: list[ExhibitRow], say: Say) -> str:
    """Give the figures side by side. Their differences are not tested, so none is claimed."""
    nets = [(row.label, row.cells[0].value) for row in rows if row.cells[0].value is not None]
    if not nets:
        return say("brands.net")
    name, net = nets[0]
    first = {"name": name, "net": net_text(net)}
    others = sorted(net for _, net in nets[1:])
    if not others:
        return say("charts.net", **first)
    low = net_text(others[0])
    if len(others) == 1:
        return say("charts.net_and_other", other=nets[1][0], low=low, **first)
    return say("charts.net_and_others", low=low, high=net_text(others[-1]), **first)


def of_waves(rows: list[ExhibitRow], waves: list[str], say: Say) -> str:
    for row in rows:
        before, after = [cell.value for cell in row.cells[-2:]]
        if before is not None and after is not None:
            nets = {"before": net_text(before), "after": net_text(after)}
            labels = {"earlier": waves[-2], "later": waves[-1]}
            return say("charts.net_by_wave", name=row.label, **nets, **labels)
    return say("brands.by_wave")


def of_themes(rows: list[ExhibitRow], brands: list[Column], say: Say) -> str:
    """Name the first difference that is more than chance."""
    for position, brand in enumerate(brands):
        for row in rows:
            cell = row.cells[position]
            if cell.mark and cell.value is not None:
                key = f"charts.net_{cell.mark.value}"
                return say(key, theme=row.label, name=brand.heading, net=net_text(cell.value))
    if len(brands) == 1:
        return say("charts.on", about=brands[0].heading, sentence=say("brands.by_theme"))
    return say("charts.net_level")
