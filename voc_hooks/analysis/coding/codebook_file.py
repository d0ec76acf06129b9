"""Read a client's codebook, from a table, JSON or lines."""

from collections import Counter
from collections.abc import Iterable

from pydantic import ValidationError

from voc_hooks.analysis.coding import notation
from voc_hooks.analysis.coding.codebook import LONGEST_DEFINITION
from voc_hooks.analysis.coding.tables import Sheet
from voc_hooks.errors import VocError
from voc_hooks.schema.faults import describe
from voc_hooks.schema.findings import ThemeEntry
from voc_hooks.wording import clip, listing

# What a column's name holds. 主题定义 is a definition, and 一级主题 a group, so the theme comes last.
_COLUMNS = {
    "definition": (
        "defin",
        "descri",
        "meaning",
        "criteri",
        "定义",
        "定義",
        "说明",
        "描述",
        "含义",
        "释义",
        "标准",
    ),
    "group": ("group", "parent", "dimension", "组", "大类", "一级", "维度"),
    "code": ("code", "代码", "编码", "代号", "简称"),
    "theme": (
        "theme",
        "topic",
        "name",
        "label",
        "aspect",
        "categor",
        "主题",
        "主題",
        "名称",
        "标签",
        "二级",
        "类",
    ),
}


def from_text(text: str, shown: str) -> list[ThemeEntry]:
    if (entries := notation.json_entries(text)) is None:
        written = notation.read(text)
        if written.bad_lines or written.findings or text.lstrip().startswith(("[", "{")):
            raise VocError(
                "codebook.bad_line", path=shown, line=clip(next(iter(written.bad_lines), text), 80)
            )
        entries = [entry.model_dump() for entry in written.themes]
    return _checked(
        enumerate(({"theme": each} if isinstance(each, str) else each for each in entries), 1),
        shown,
    )


def from_sheets(sheets: list[Sheet], shown: str) -> list[ThemeEntry]:
    """Of several sheets, the first that is most like a codebook."""
    usable = [
        (sheet, columns) for sheet in sheets if "theme" in (columns := _columns(sheet.header))
    ]
    if not usable:
        names = listing([name for sheet in sheets for name in sheet.header if name], room=200)
        raise VocError("codebook.no_theme_column", path=shown, columns=names or "-")
    sheet, columns = max(usable, key=lambda each: ("definition" in each[1], len(each[1])))
    rows = (
        (number, {field: cells[index] for field, index in columns.items()})
        for number, cells in sheet.rows
    )
    return _checked(
        ((number, row) for number, row in rows if row["theme"] or row.get("definition")), shown
    )


def _columns(header: list[str]) -> dict[str, int]:
    found: dict[str, int] = {}
    for field, words in _COLUMNS.items():
        free = {
            index: name.lower() for index, name in enumerate(header) if index not in found.values()
        }
        if fits := [index for word in words for index, name in free.items() if word in name]:
            found[field] = fits[0]
    if "theme" not in found and (
        other := next((field for field in ("code", "group") if field in found), None)
    ):
        found["theme"] = found.pop(other)  # To many researchers, a theme is a code.
    return found


def _checked(rows: Iterable[tuple[int, object]], shown: str) -> list[ThemeEntry]:
    entries: list[ThemeEntry] = []
    for number, row in rows:
        try:
            entry = ThemeEntry.model_validate(row)
        except ValidationError as error:
            raise VocError(
                "codebook.bad_row", path=shown, row=number, cause=describe(error)
            ) from error
        if len(entry.definition) > LONGEST_DEFINITION:
            raise VocError("codebook.long_definition", theme=entry.theme, most=LONGEST_DEFINITION)
        entries += [] if entry in entries else [entry]
    if not entries:
        raise VocError("codebook.empty", path=shown)
    uses = Counter(entry.theme.casefold() for entry in entries)
    for entry in entries:  # Each group may have its own "other".
        if uses[entry.theme.casefold()] > 1 and entry.group:
            entry.theme = f"{entry.group}/{entry.theme}"
    if twice := [
        name
        for name, count in Counter(entry.theme.casefold() for entry in entries).items()
        if count > 1
    ]:
        raise VocError("codebook.twice", path=shown, themes=listing(twice, room=200))
    return entries
