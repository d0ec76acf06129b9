"""The workbook in which a person checks a sample of the labels."""

import io
from collections import defaultdict
from typing import Any

from openpyxl import Workbook
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter, quote_sheetname
from openpyxl.worksheet.datavalidation import DataValidation

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.counting import STANCES
from voc_hooks.analysis.query import shown_id
from voc_hooks.material.packs.excerpts import excerpts
from voc_hooks.store.records import Record
from voc_hooks.store.task_rows import NOISE, RESERVED
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_SPARE_LABELS = 2
_CONTEXT_CHARACTERS = 120
_CELL_CHARACTERS = 16_000
_WIDTHS = {
    "context": 30,
    "text": 64,
    "checked": 10,
    "theme": 16,
    "stance": 10,
    "definition": 80,
    "how": 120,
}
_HIGHEST_ROW = 400  # Points.


def review_book(task: ActiveTask, records: list[Record]) -> bytes:
    def say(key: str) -> str:
        return task.say(f"review.{key}")

    book, themes = Workbook(), Themes(task)
    book.remove(book.worksheets[0])
    pairs = max(len(record.labels) for record in records) + _SPARE_LABELS
    labels = [
        (name, f" {number}") for number in range(1, pairs + 1) for name in ("theme", "stance")
    ]
    columns = [("id", ""), ("context", ""), ("text", ""), ("checked", ""), *labels]
    contexts = _contexts(task, records)
    rows = [
        [shown_id(each.id), contexts[each.unit, each.ref], each.text, "", *_labels(task, each)]
        for each in records
    ]
    sheet = _sheet(
        book,
        say("sheet"),
        [(say(f"column_{name}") + number, name) for name, number in columns],
        rows,
    )
    sheet.freeze_panes, sheet.auto_filter.ref = "D2", sheet.dimensions
    codebook = [
        [theme.name, theme.definition, theme.code, theme.group_name] for theme in themes.current()
    ]
    fields = ("theme", "definition", "code", "group")
    _sheet(book, say("codebook"), [(say(f"column_{name}"), name) for name in fields], codebook)
    _sheet(book, say("guide"), [(say("guide"), "how")], [[line] for line in say("how").split("\n")])
    choices = {
        "theme": [*(theme.name for theme in themes.current()), *map(say, RESERVED)],
        "stance": [task.say(f"report.stance_{stance}") for stance in STANCES],
        "checked": [say("yes")],
    }
    _add_choices(book, sheet, [name for name, _ in columns], choices)
    book.save(file := io.BytesIO())
    return file.getvalue()


def _labels(task: ActiveTask, record: Record) -> list[str]:
    cells = []
    for theme, stance in record.stances.items():
        name = task.say(f"review.{theme}") if theme in RESERVED else theme
        cells += [name, "" if theme == NOISE else task.say(f"report.stance_{stance}")]
    return cells


def _contexts(task: ActiveTask, records: list[Record]) -> dict[tuple[str, int], str]:
    refs, found = defaultdict(set), {}
    for record in records:
        refs[record.unit].add(record.ref)
    for excerpt in (each for unit_id, own in refs.items() for each in excerpts(task, unit_id, own)):
        title = (
            None
            if excerpt.ref.number in excerpt.notes
            else next(iter(excerpt.notes.values()), None)
        )
        parts = {
            "note": title,
            "question": excerpt.question,
            "lead": excerpt.lead and excerpt.lead.text,
        }
        lines = [
            task.say(f"review.of_{name}", text=clip(text, _CONTEXT_CHARACTERS))
            for name, text in parts.items()
            if text
        ]
        found[excerpt.unit, excerpt.ref.number] = "\n".join(
            [*lines, excerpt.ref.marks or ""]
        ).strip()
    return found


def _sheet(
    book: Workbook, title: str, columns: list[tuple[str, str]], rows: list[list[Any]]
) -> Any:
    sheet, widths = book.create_sheet(title), [_WIDTHS.get(kind, 18) for _, kind in columns]
    for index, (name, _) in enumerate(columns, 1):
        sheet.column_dimensions[get_column_letter(index)].width = widths[index - 1]
        cell = sheet.cell(1, index, name)
        cell.font, cell.fill = (
            Font(bold=True, color="FFFFFF"),
            PatternFill("solid", fgColor="1F3A5F"),
        )
    for number, row in enumerate(rows, 2):
        for index, text in enumerate(row, 1):
            _put(sheet, number, index, text or "").alignment = Alignment(
                wrap_text=True, vertical="top"
            )
        lines = max(_lines(text or "", width) for text, width in zip(row, widths, strict=False))
        sheet.row_dimensions[number].height = min(
            _HIGHEST_ROW, 15 * lines + 4
        )  # Not every program fits it.
    return sheet


def _put(sheet: Any, row: int, column: int, text: str) -> Any:
    """As text, whatever it looks like."""
    cell = sheet.cell(row, column, ILLEGAL_CHARACTERS_RE.sub("", text[:_CELL_CHARACTERS]) or None)
    cell.number_format = "@" if len(text) < 255 else "General"  # Excel shows a longer one as ###.
    if text:
        cell.data_type, cell.quotePrefix = "s", text.startswith(("=", "+", "-", "@"))
    return cell


def _lines(text: str, width: int) -> int:
    return sum(
        1 + (len(line) + len(line.encode("utf-8", "replace"))) // 2 // (width - 2)
        for line in text.split("\n")
    )


def _add_choices(
    book: Workbook, sheet: Any, columns: list[str], choices: dict[str, list[str]]
) -> None:
    """They stand on a hidden sheet, since a list within the rule may have only 255 characters."""
    lists = book.create_sheet("lists")
    lists.sheet_state = "hidden"
    for number, (kind, words) in enumerate(choices.items(), 1):
        for row, word in enumerate(words, 1):
            _put(lists, row, number, word)
        letter = get_column_letter(number)
        source = f"{quote_sheetname(lists.title)}!${letter}$1:${letter}${len(words)}"
        sheet.add_data_validation(
            rule := DataValidation(type="list", formula1=source, allow_blank=True)
        )
        for column in (
            get_column_letter(index) for index, name in enumerate(columns, 1) if name == kind
        ):
            rule.add(f"{column}2:{column}{sheet.max_row}")
