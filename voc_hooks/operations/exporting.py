"""Write the coded records, all or those of a query, as a workbook or as CSV."""

import os
from functools import partial

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import counting
from voc_hooks.analysis.figures.figure import FigureCounter
from voc_hooks.analysis.query import Query
from voc_hooks.analysis.query.selecting import selection_of
from voc_hooks.errors import VocError
from voc_hooks.guard.paths import is_never_material, within
from voc_hooks.operations.caller import Caller
from voc_hooks.operations.refresh import task_with_packs
from voc_hooks.operations.reply import Reply, paragraphs
from voc_hooks.report.aliases.citing import aliases_of
from voc_hooks.report.basis import corpus
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Totals
from voc_hooks.report.coded import delimited
from voc_hooks.report.coded.saving import OutputFile, save
from voc_hooks.report.coded.table import CodedTable
from voc_hooks.report.coded.workbook import write_workbook
from voc_hooks.report.render.sheets import SHEET_ROWS
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

_SUFFIXES = (".xlsx", ".csv")


def export(caller: Caller, file: str, asked: Query) -> Reply:
    """Write a row for each record that the query's filters select. The file's suffix says how."""
    if asked.by_fields or asked.sort:
        raise VocError("export.only_filters")
    task = task_with_packs(caller)
    wanted = _destination(caller, file)
    stem, suffix = os.path.splitext(wanted)
    with counting(task) as store:
        counter = FigureCounter(task, store)
        selection = selection_of(counter.filters, asked)
        if not store.has_any(selection):
            raise VocError("export.no_records")
        totals = Totals(counter, corpus.load(task, store), Themes(task))
        words = Phrasing(task, totals, aliases_of(task))
        table = CodedTable(task, totals, words, selection, _in_words(asked))
        paths = save(task, stem, _files(table, suffix))
        uncoded = store.size(selection.where("theme", None)) if totals.uncoded else 0
        held_back = list(store.held_back_attributes())

    shown = [_shown_path(task, path) for path in paths]
    data: dict[str, object] = {"exportPath": shown[0], "records": table.size}
    lines = [task.say("export.written", count=table.size, path=shown[0])]
    if suffix.lower() == ".csv":
        data["legendPath"] = shown[1]
        lines.append(task.say("export.legend_beside", path=shown[1]))
    else:
        lines.append(task.say("export.legend_within"))
    if paths[0] != wanted:
        lines.append(task.say("export.other_name", path=_shown_path(task, wanted)))
    lines += _cautions(task, table, suffix, uncoded, held_back)
    return Reply(paragraphs(*lines), data)


def _destination(caller: Caller, file: str) -> str:
    """Give the file's full path. A model may write only among the project's ordinary files."""
    folder, name = os.path.split(caller.resolve(file))
    if os.path.splitext(name)[1].lower() not in _SUFFIXES:
        raise VocError("export.bad_suffix", path=clip(file, 80))
    path = os.path.join(os.path.realpath(folder), name)
    if caller.is_person:
        return path
    inside = within(path, os.path.realpath(caller.project.root))
    if inside is None or any(map(is_never_material, inside.split("/"))):
        raise VocError("export.outside", path=clip(file, 200))
    return path


def _in_words(asked: Query) -> str:
    """Write a query's filters in one line. One with none gives an empty line."""
    named = {"theme": asked.theme, "stance": asked.stance, "text": "|".join(asked.texts)}
    filters = [f"{name}={value}" for name, value in named.items() if value]
    return "; ".join([*filters, *asked.where])


def _files(table: CodedTable, suffix: str) -> list[OutputFile]:
    if suffix.lower() == ".xlsx":
        return [OutputFile(suffix, partial(write_workbook, table))]
    legend = f".{table.say('export.legend_file')}{suffix}"
    return [
        OutputFile(suffix, partial(delimited.write_records, table)),
        OutputFile(legend, partial(delimited.write_legend, table)),
    ]


def _shown_path(task: ActiveTask, path: str) -> str:
    return within(path, os.path.realpath(task.project.root)) or path


def _cautions(
    task: ActiveTask, table: CodedTable, suffix: str, uncoded: int, held_back: list[str]
) -> list[str]:
    """Tell the analyst what the file lacks, and what Excel will make of a very long one."""
    lines = []
    if uncoded:
        lines.append(task.say("export.uncoded", count=uncoded))
    if held_back:
        names = listing([clip(name, 40) for name in held_back], room=200)
        lines.append(task.say("export.held_back", columns=names))
    if table.columns_left_out:
        lines.append(task.say("export.left_out", count=table.columns_left_out))
    if table.size > SHEET_ROWS:
        lines.append(task.say(f"export.long_{suffix.lower()[1:]}", most=SHEET_ROWS))
    return lines
