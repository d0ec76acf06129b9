"""Read the user's list of subjects, from a table, JSON or lines."""

from pydantic import ValidationError

from voc_hooks.analysis.coding import notation
from voc_hooks.analysis.coding.tables import Sheet
from voc_hooks.errors import VocError
from voc_hooks.schema.faults import describe
from voc_hooks.schema.findings import SubjectEntry, split_names
from voc_hooks.wording import clip, listing

# The words that a column's name may hold. 品牌别名 holds aliases, so the subject comes last.
_COLUMN_WORDS = {
    "aliases": "alias nickname synonym aka 别名 別名 别称 昵称 又称 简称 同义",
    "own": "own ours client 自家 自有 本品 我方 己方 客户",
    "code": "code 代码 代号",
    "subject": "subject brand product shop store name 对象 品牌 产品 商品 门店 店铺 名称",
}


def from_text(text: str, shown: str) -> list[SubjectEntry]:
    """The subjects in JSON or in lines. `shown` is how a refusal names the text."""
    entries = notation.json_entries(text, own_field="subject")
    if entries is None and text.lstrip().startswith(("[", "{")):
        raise VocError("subjects.bad_list", path=shown, line=clip(text, 80))
    rows: list[object] = []
    for entry in text.splitlines() if entries is None else entries:
        if not isinstance(entry, str):
            rows.append(entry)
        elif "|" in entry or "｜" in entry:
            rows.append(notation.subject_cells(entry))
        else:
            rows += [{"subject": name} for name in split_names(entry)]
    return _checked(dict(enumerate(rows, 1)), shown)


def from_sheets(sheets: list[Sheet], shown: str) -> list[SubjectEntry]:
    """The subjects in a table. Of several sheets, it is the one most like such a list."""
    usable = [sheet for sheet in sheets if "subject" in _columns(sheet.header)]
    if not usable:
        names = listing([name for sheet in sheets for name in sheet.header if name], room=200)
        raise VocError("subjects.no_subject_column", path=shown, columns=names or "-")
    sheet = max(usable, key=lambda each: len(_columns(each.header)))
    columns = _columns(sheet.header)
    rows: dict[int, object] = {}
    for number, cells in sheet.rows:
        row = {field: cells[index] for field, index in columns.items()}
        if any(row.values()):
            rows[number] = row
    return _checked(rows, shown)


def _columns(header: list[str]) -> dict[str, int]:
    """Which column holds each field of a subject."""
    unassigned = {index: name.lower() for index, name in enumerate(header)}
    columns = {}
    for field, words in _COLUMN_WORDS.items():
        fits = [i for word in words.split() for i, name in unassigned.items() if word in name]
        if fits:
            columns[field] = fits[0]
            del unassigned[fits[0]]
    return columns


def _checked(rows: dict[int, object], shown: str) -> list[SubjectEntry]:
    """The subjects of some numbered rows. Rows with one name are joined."""
    entries: dict[str, SubjectEntry] = {}
    for number, row in rows.items():
        try:
            entry = SubjectEntry.model_validate(row)
        except ValidationError as error:
            cause = describe(error)
            raise VocError("subjects.bad_row", path=shown, row=number, cause=cause) from error
        first = entries.setdefault(entry.subject.casefold(), entry)
        if first is not entry:
            first.aliases += entry.aliases
            first.own = first.own or entry.own
    if not entries:
        raise VocError("subjects.empty", path=shown)
    owners: dict[str, str] = {}
    for entry in entries.values():
        for word in (entry.subject, *entry.aliases):
            owner = owners.setdefault(word.casefold(), entry.subject)
            if owner != entry.subject:
                both = listing([owner, entry.subject])
                raise VocError("subjects.twice", path=shown, word=word, subjects=both)
    return list(entries.values())
