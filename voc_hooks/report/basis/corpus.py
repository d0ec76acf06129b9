"""Every unit of a task, with its summary and the quotes that still hold."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.evidence.quotes import quotes_in
from voc_hooks.analysis.evidence.sources import Found, Source
from voc_hooks.analysis.headings import texts_by_heading
from voc_hooks.material.kinds import REPLY
from voc_hooks.spans import numbers_in
from voc_hooks.store import disk
from voc_hooks.store.material import AUTHOR, CUSTOMER
from voc_hooks.store.records import Record, RecordStore
from voc_hooks.store.task_rows import Finding, Unit
from voc_hooks.task.active import ActiveTask

VOICE = "voice"  # A customer's words: all that a theme counts.
NOTE = "note"  # A note's title or body.

_PLATFORM_ID = re.compile(r"[0-9a-f]{15,}|BV\w{10}", re.ASCII)


def kind_of(record: Record) -> str:
    return VOICE if record.voice == CUSTOMER else AUTHOR if record.kind in (AUTHOR, REPLY) else NOTE


@dataclass(slots=True, eq=False)
class Citation:
    """A quote that the model chose, in the material's own words."""

    unit: "ReadUnit"
    found: Found
    record: Record | None
    theme: str | None = None  # None for one from a summary.
    stance: str | None = None


@dataclass(slots=True, eq=False)
class ReadUnit:
    id: str
    status: str
    about: dict[str, Any]  # Empty where its material has gone, or is in other units now.
    summary: dict[str | None, str]  # By heading.
    _sources: Callable[[str], Source]
    sequence: int = 0
    voices: int = 0
    unread: dict[str, Any] = field(default_factory=dict)
    citations: list[Citation] = field(default_factory=list)
    pictured: set[str] = field(default_factory=set)  # The themes that were seen in its pictures.

    @property
    def source(self) -> Source:
        return self._sources(self.id)

    @property
    def is_note(self) -> bool:
        """An export may hold a note's comments without the note, and then has only its id."""
        return bool(self.about.get("title") or self.about.get("line") or self.has_platform_id)

    @property
    def has_platform_id(self) -> bool:
        return _PLATFORM_ID.fullmatch(self.id) is not None


def load(task: ActiveTask, store: RecordStore) -> list[ReadUnit]:
    packs, summaries, codings = (
        task.material.packs(),
        task.store.current_summaries(),
        task.labels.codings(),
    )
    sources = lru_cache(maxsize=4)(partial(Source, task))  # Each holds all of its unit's texts.
    findings, units = _findings(task), []
    for row in (
        row for row in task.store.units() if not row.kind
    ):  # An extract has only copies of their records.
        about = json.loads(packs[row.id].about) if row.id in packs else {}
        unit = ReadUnit(row.id, row.status, about, _summary(task, row, summaries), sources)
        if coding := codings.get(row.id):
            unit.sequence, unit.unread = coding.sequence, json.loads(coding.unread or "{}")
        unit.pictured = {finding.theme for finding in findings[row.id] if finding.picture and about}
        _add_citations(store, unit, findings[row.id])
        units.append(unit)
    return units


def _findings(task: ActiveTask) -> dict[str, list[Finding]]:
    """Those with a quote or a picture, by the unit that has their records now."""
    themes, found, findings = Themes(task), defaultdict(list), task.labels.illustrated_findings()
    places = task.material.units_of({finding.record for finding in findings if finding.record})
    for finding in findings:
        finding.theme = themes.current_name(finding.theme)
        if (place := places.get(finding.record or 0)) and place[0] != finding.unit_id:
            finding.unit_id, finding.refs, finding.picture = place[0], str(place[1]), None
        found[finding.unit_id].append(finding)
    return found


def _summary(task: ActiveTask, unit: Unit, stored: dict[str, str]) -> dict[str | None, str]:
    """The user may have corrected the file."""
    if unit.id not in stored:
        return {}
    text = disk.read(task.project.path(task.summary_path(unit))) or stored[unit.id]
    return texts_by_heading(text.replace("\r\n", "\n"))


def _add_citations(store: RecordStore, unit: ReadUnit, findings: list[Finding]) -> None:
    """Each is checked again, since the material, the summary or the labels may have changed since it was saved."""
    quotes = quotes_in(unit.summary.get("evidence", ""), is_evidence=True)
    cited = [
        Citation(unit, found, None) for quote in quotes if (found := unit.source.locate(quote))
    ]
    for finding in findings:
        if finding.quote and (found := _find(unit.source, finding, finding.quote)):
            cited.append(Citation(unit, found, None, finding.theme, finding.stance))
    records = (
        store.at_refs(unit.id, (each.found.ref for each in cited if each.found.ref))
        if cited
        else ()
    )
    first = {record.ref: record for record in reversed(list(records))}
    for citation in cited:
        citation.record = first.get(citation.found.ref or 0)
        if not (citation.theme and citation.record) or citation.theme in citation.record.stances:
            unit.citations.append(citation)


def _find(source: Source, finding: Finding, quote: str) -> Found | None:
    found = source.find(quote, numbers_in(finding.refs))
    if not found and finding.picture and finding.picture <= len(source.pictures):
        return source.find_in_picture(quote, finding.picture)
    return found
