"""What an answer must say of the waves that were not read for its themes."""

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.operations.querying.request import QueryRequest
from voc_hooks.store.records import ALSO
from voc_hooks.task.waves import wave_label, waves_of
from voc_hooks.wording import listing


def themes_not_asked(request: QueryRequest) -> list[str]:
    """Name those of an answer's themes that some of its waves were not read for."""
    task = request.task
    waves = waves_of(task)
    if len(waves) < 2:
        return []
    selection = request.selection
    is_by_theme = any(axis.field in ("theme", ALSO) for axis in request.axes)
    asked_for = [each for each in selection.conditions if each.field in ("theme", ALSO)]
    names = {one.low for each in asked_for for one in each.alternatives()}
    themes_by_waves: dict[str, list[str]] = {}
    for theme in Themes(task).current():
        if not is_by_theme and theme.name not in names:
            continue
        missed = request.counter.asking.gaps_in(selection.segment().where("theme", theme.name))
        labels = ", ".join(wave_label(task, wave) for wave in waves if wave.name in missed)
        if labels:
            themes_by_waves.setdefault(labels, []).append(theme.name)
    return [
        task.say("waves.query_not_asked", waves=labels, themes=listing(themes, room=300))
        for labels, themes in themes_by_waves.items()
    ]
