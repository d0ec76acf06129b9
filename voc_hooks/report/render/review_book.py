"""The workbook in which a person checks a sample of the labels. It is masked like the report."""

from collections import defaultdict

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.review_rows import names_in_sheets
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.mask import Mask
from voc_hooks.analysis.record_ids import shown_id
from voc_hooks.material.packs.excerpts import Excerpt, excerpts
from voc_hooks.report.aliases.citing import aliases_of
from voc_hooks.report.aliases.in_prose import NamesInProse
from voc_hooks.report.render import sheets
from voc_hooks.report.render.sheets import Cells, OutputSheet, SheetColumn
from voc_hooks.store.records import Record
from voc_hooks.store.task_rows import NOISE, RESERVED
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_SPARE_LABELS = 2
_BLIND_LABELS = 10
_CONTEXT_CHARACTERS = 120


def review_book(
    task: ActiveTask, records: list[Record], mark: str, *, is_blind: bool = False
) -> bytes:
    """Make the workbook. The import knows any copy of it by `mark`, a hidden column's header.

    A blind one holds nothing of the records' labels, not even how many they are.
    """
    mask = Mask(task.material.packs())
    if is_blind:
        pairs = _BLIND_LABELS
        guide = _guide_sheet(task, "review.how_blind")
    else:
        pairs = max(len(record.labels) for record in records) + _SPARE_LABELS
        guide = _guide_sheet(task, "review.how")
    records_sheet = _records_sheet(task, records, mark, mask, pairs, is_blind=is_blind)
    return sheets.write([records_sheet, _codebook_sheet(task, mask), guide])


def _records_sheet(
    task: ActiveTask, records: list[Record], mark: str, mask: Mask, pairs: int, *, is_blind: bool
) -> OutputSheet:
    names = names_in_sheets(Themes(task))
    subjects = tuple(mask.text(each.name) for each in Themes(task).subjects.current())
    columns = [
        SheetColumn(task.say("review.column_id"), 18),
        SheetColumn(task.say("review.column_context"), 30),
        SheetColumn(task.say("review.column_text"), 64),
        SheetColumn(task.say("review.column_checked"), 10, choices=(task.say("review.yes"),)),
        *_label_columns(task, pairs, names, subjects),
        SheetColumn(mark, 10, is_hidden=True),
    ]
    contexts = _contexts(task, records, mask)
    rows: list[Cells] = []
    for record in records:
        context = contexts[record.unit, record.ref]
        labels = []
        if not is_blind:
            labels = _label_cells(task, record, names, with_subjects=bool(subjects))
        rows.append([shown_id(record.id), context, mask.text(record.text), "", *labels])
    title = task.say("review.sheet")
    return OutputSheet(title, columns, rows, len(rows), wraps=True, frozen_columns=3)


def _label_columns(
    task: ActiveTask, pairs: int, names: dict[str, str], subjects: tuple[str, ...]
) -> list[SheetColumn]:
    """Give the columns of so many labels: a theme, its stance, and any subject, with choices."""
    themes = (*names.values(), *(task.say(f"review.{name}") for name in RESERVED))
    stances = tuple(task.say(f"report.stance_{stance}") for stance in STANCES)
    theme = task.say("review.column_theme")
    stance = task.say("review.column_stance")
    columns = []
    for number in range(1, pairs + 1):
        columns.append(SheetColumn(f"{theme} {number}", 16, choices=themes))
        columns.append(SheetColumn(f"{stance} {number}", 10, choices=stances))
        if subjects:
            heading = f"{task.say('subjects.column')} {number}"
            columns.append(SheetColumn(heading, 14, choices=subjects))
    return columns


def _label_cells(
    task: ActiveTask, record: Record, names: dict[str, str], *, with_subjects: bool
) -> list[str]:
    cells = []
    for label in record.labels:
        theme = label.theme
        cells.append(task.say(f"review.{theme}") if theme in RESERVED else names.get(theme, theme))
        cells.append("" if theme == NOISE else task.say(f"report.stance_{label.stance}"))
        if with_subjects:
            cells.append(Mask(()).text(label.subject))
    return cells


def _contexts(task: ActiveTask, records: list[Record], mask: Mask) -> dict[tuple[str, int], str]:
    """Give the context of each record, by its unit and ref."""
    refs = defaultdict(set)
    for record in records:
        refs[record.unit].add(record.ref)
    contexts = {}
    for unit_id, own_refs in refs.items():
        for excerpt in excerpts(task, unit_id, own_refs):
            contexts[excerpt.unit, excerpt.ref.number] = _context(task, excerpt, mask)
    return contexts


def _context(task: ActiveTask, excerpt: Excerpt, mask: Mask) -> str:
    """Say what the model saw beside a record: its note, its question, and what it replies to."""
    parts = {}
    if excerpt.notes and excerpt.ref.number not in excerpt.notes:
        parts["note"] = next(iter(excerpt.notes.values()))
    if excerpt.question:
        parts["question"] = excerpt.question
    if excerpt.thread and len(excerpt.thread) > 1:
        parts["thread"] = excerpt.thread[-2].text
    if excerpt.lead:
        parts["lead"] = excerpt.lead.text
    lines = [
        task.say(f"review.of_{name}", text=clip(mask.text(text), _CONTEXT_CHARACTERS))
        for name, text in parts.items()
        if text
    ]
    return "\n".join([*lines, mask.text(excerpt.ref.marks or "")]).strip()


def _codebook_sheet(task: ActiveTask, mask: Mask) -> OutputSheet:
    widths = {"theme": 16, "definition": 80, "code": 18, "group": 18}
    columns = [SheetColumn(task.say(f"review.column_{name}"), widths[name]) for name in widths]
    themes = Themes(task)
    names = names_in_sheets(themes)
    prose = NamesInProse(task, aliases_of(task))
    rows = []
    for theme in themes.current():
        cells = [prose.replaced(theme.definition), theme.code, prose.replaced(theme.group_name)]
        rows.append([names[theme.name], *map(mask.text, cells)])
    title = task.say("review.codebook")
    return OutputSheet(title, columns, rows, len(rows), wraps=True, has_filter=False)


def _guide_sheet(task: ActiveTask, message: str) -> OutputSheet:
    title = task.say("review.guide")
    columns = [SheetColumn(title, 120)]
    rows = [[line] for line in task.say(message).split("\n")]
    if Themes(task).subjects.current():
        rows.append([task.say("subjects.how_to_review")])
    return OutputSheet(title, columns, rows, len(rows), wraps=True, has_filter=False)
