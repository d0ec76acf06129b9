"""Give a figure the same ▲ or ▼ wherever one file shows it."""

from collections.abc import Hashable, Iterable
from dataclasses import replace

from voc_hooks.report.model.exhibit import Cell, CellKind, Column, Exhibit, Mark
from voc_hooks.report.model.findings import KeyFinding
from voc_hooks.report.model.repeats import ShortSection


def with_same_marks(
    findings: list[KeyFinding], sections: list[ShortSection]
) -> tuple[list[KeyFinding], list[ShortSection]]:
    """A table of many cells is tested more strictly than a chart of one theme, and marks fewer."""
    of_findings = [each for finding in findings for each in (finding.chart, finding.table_apart)]
    marks = _Marks([*of_findings, *(each for section in sections for each in section.exhibits)])
    findings = [marks.on_finding(finding) for finding in findings]
    sections = [replace(each, exhibits=list(map(marks.on, each.exhibits))) for each in sections]
    return findings, sections


class _Marks:
    def __init__(self, exhibits: Iterable[Exhibit | None]) -> None:
        self._marks: dict[Hashable, Mark] = {}
        for exhibit in filter(None, exhibits):
            for row in exhibit.rows:
                for column, cell in zip(exhibit.columns, row.cells, strict=True):
                    figure = _identity(column, cell)
                    if figure and cell.mark:
                        self._marks.setdefault(figure, cell.mark)

    def on_finding(self, finding: KeyFinding) -> KeyFinding:
        if finding.chart:
            finding = replace(finding, chart=self.on(finding.chart))
        if finding.table_apart:
            finding = replace(finding, table_apart=self.on(finding.table_apart))
        return finding

    def on(self, exhibit: Exhibit) -> Exhibit:
        rows = [
            replace(row, cells=list(map(self._marked, exhibit.columns, row.cells)))
            for row in exhibit.rows
        ]
        return replace(exhibit, rows=rows)

    def _marked(self, column: Column, cell: Cell) -> Cell:
        return replace(cell, mark=cell.mark or self._marks.get(_identity(column, cell)))


def _identity(column: Column, cell: Cell) -> Hashable:
    """Tell a theme's share in one group. In a group of two fields, a mark may be about either."""
    if column.kind is not CellKind.SHARE or column.is_level:
        return None
    if cell.selection is None or cell.value is None:
        return None
    conditions = set(cell.selection.conditions)
    labels = frozenset(each for each in conditions if each.field in ("theme", "stance"))
    if len(conditions - labels) != 1:
        return None
    [group] = conditions - labels
    return labels, cell.selection.texts, group, cell.count, cell.base
