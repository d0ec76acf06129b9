"""Say in a sentence what an exhibit of brands shows. The client's own brand comes first."""

from voc_hooks.analysis.figures.sentiment import net_text
from voc_hooks.report.basis.share_words import Say
from voc_hooks.report.model.exhibit import Column, ExhibitRow
from voc_hooks.wording import percent


def of_voice(rows: list[ExhibitRow], say: Say) -> str:
    """Give the first brand's share of voice, and say whether it leads or who does."""
    shares = [(row.label, row.cells[0].value) for row in rows if row.cells[0].value is not None]
    if len(shares) < 2:
        return say("brands.voice")
    (name, share), *others = shares
    rival, rivals_share = max(others, key=lambda each: each[1])
    own = percent(share, 1)
    its = percent(rivals_share, 1)
    if own == its:
        return say("charts.voice_level", name=name, share=own, rival=rival)
    key = "charts.voice_ahead" if share > rivals_share else "charts.voice_behind"
    return say(key, name=name, share=own, rival=rival, its=its)


def of_net(rows: list[ExhibitRow], say: Say) -> str:
    """Give the first brand's figure and its place. No difference is tested, so none is claimed."""
    nets = [(row.label, row.cells[0].value) for row in rows if row.cells[0].value is not None]
    if not nets:
        return say("brands.net")
    name, net = nets[0]
    first = {"name": name, "net": net_text(net)}
    others = [other for _, other in nets[1:]]
    if not others:
        return say("charts.net", **first)
    if len(others) == 1:
        return say("charts.net_and_other", other=nets[1][0], low=net_text(others[0]), **first)
    ahead = [other for other in others if other > net and net_text(other) != net_text(net)]
    return say("charts.net_rank", rank=len(ahead) + 1, count=len(nets), **first)


def of_all_nets(nets: list[float | None], say: Say) -> str:
    """A good place among brands that are all disliked must not pass for praise."""
    if len(nets) > 1 and all(net is not None and net < 0 for net in nets):
        return say("charts.net_all_negative")
    return ""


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
