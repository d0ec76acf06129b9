"""The workbook in which a person checks a sample of the labels."""

from collections import defaultdict

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.query import shown_id
from voc_hooks.material.packs.excerpts import Excerpt, excerpts
from voc_hooks.report.render import sheets
from voc_hooks.report.render.sheets import Cells, OutputSheet, SheetColumn
from voc_hooks.store.records import Record
from voc_hooks.store.task_rows import NOISE, RESERVED
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_SPARE_LABELS = 2
_CONTEXT_CHARACTERS = 120


def review_book(task: ActiveTask, records: list[Record], mark: str) -> bytes:
    """Make the workbook. The import knows any copy of it by `mark`, a hidden column's header."""
    records_sheet = _records_sheet(task, records, mark)
    return sheets.write([records_sheet, _codebook_sheet(task), _guide_sheet(task)])


def _records_sheet(task: ActiveTask, records: list[Record], mark: str) -> OutputSheet:
    pairs = max(len(record.labels) for record in records) + _SPARE_LABELS
    columns = [
        SheetColumn(task.say("review.column_id"), 18),
        SheetColumn(task.say("review.column_context"), 30),
        SheetColumn(task.say("review.column_text"), 64),
        SheetColumn(task.say("review.column_checked"), 10, choices=(task.say("review.yes"),)),
        *_label_columns(task, pairs),
        SheetColumn(mark, 10, is_hidden=True),
    ]
    contexts = _contexts(task, records)
    rows: list[Cells] = []
    for record in records:
        context = contexts[record.unit, record.ref]
        rows.append([shown_id(record.id), context, record.text, "", *_label_cells(task, record)])
    title = task.say("review.sheet")
    return OutputSheet(title, columns, rows, len(rows), wraps=True, frozen_columns=3)


def _label_columns(task: ActiveTask, pairs: int) -> list[SheetColumn]:
    """Give so many pairs of columns for a theme and its stance, each with its choices."""
    current = [theme.name for theme in Themes(task).current()]
    themes = (*current, *(task.say(f"review.{name}") for name in RESERVED))
    stances = tuple(task.say(f"report.stance_{stance}") for stance in STANCES)
    theme = task.say("review.column_theme")
    stance = task.say("review.column_stance")
    columns = []
    for number in range(1, pairs + 1):
        columns.append(SheetColumn(f"{theme} {number}", 16, choices=themes))
        columns.append(SheetColumn(f"{stance} {number}", 10, choices=stances))
    return columns


def _label_cells(task: ActiveTask, record: Record) -> list[str]:
    cells = []
    for theme, stance in record.stances.items():
        cells.append(task.say(f"review.{theme}") if theme in RESERVED else theme)
        cells.append("" if theme == NOISE else task.say(f"report.stance_{stance}"))
    return cells


def _contexts(task: ActiveTask, records: list[Record]) -> dict[tuple[str, int], str]:
    """Give the context of each record, by its unit and ref."""
    refs = defaultdict(set)
    for record in records:
        refs[record.unit].add(record.ref)
    contexts = {}
    for unit_id, own_refs in refs.items():
        for excerpt in excerpts(task, unit_id, own_refs):
            contexts[excerpt.unit, excerpt.ref.number] = _context(task, excerpt)
    return contexts


def _context(task: ActiveTask, excerpt: Excerpt) -> str:
    """Say what the model saw beside a record: its note, its question, and what it replies to."""
    parts = {}
    if excerpt.notes and excerpt.ref.number not in excerpt.notes:
        parts["note"] = next(iter(excerpt.notes.values()))
    if excerpt.question:
        parts["question"] = excerpt.question
    if excerpt.lead:
        parts["lead"] = excerpt.lead.text
    lines = [
        task.say(f"review.of_{name}", text=clip(text, _CONTEXT_CHARACTERS))
        for name, text in parts.items()
        if text
    ]
    return "\n".join([*lines, excerpt.ref.marks or ""]).strip()


def _codebook_sheet(task: ActiveTask) -> OutputSheet:
    widths = {"theme": 16, "definition": 80, "code": 18, "group": 18}
    columns = [SheetColumn(task.say(f"review.column_{name}"), widths[name]) for name in widths]
    themes = Themes(task).current()
    rows = [[theme.name, theme.definition, theme.code, theme.group_name] for theme in themes]
    title = task.say("review.codebook")
    return OutputSheet(title, columns, rows, len(rows), wraps=True, has_filter=False)


def _guide_sheet(task: ActiveTask) -> OutputSheet:
    title = task.say("review.guide")
    columns = [SheetColumn(title, 120)]
    rows = [[line] for line in task.say("review.how").split("\n")]
    return OutputSheet(title, columns, rows, len(rows), wraps=True, has_filter=False)
