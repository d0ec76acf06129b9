"""Every unit of a task, with its summary and the quotes that still hold."""

import json
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import lru_cache, partial
from typing import Any

from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.evidence.quotes import quotes_in
from voc_hooks.analysis.evidence.sources import FoundQuote, UnitSource
from voc_hooks.analysis.headings import texts_by_heading
from voc_hooks.material.kinds import REPLY
from voc_hooks.spans import numbers_in
from voc_hooks.store import disk
from voc_hooks.store.label import Label
from voc_hooks.store.material import AUTHOR, CUSTOMER, SPAM
from voc_hooks.store.records import Record, RecordStore
from voc_hooks.store.task_rows import SavedFinding, Unit
from voc_hooks.task.active import ActiveTask

VOICE = "voice"  # A customer's words: all that a theme counts.
NOTE = "note"  # A note's title or body.

_PLATFORM_ID = re.compile(r"[0-9a-f]{15,}|BV\w{10}", re.ASCII)


def is_platform_id(unit_id: str) -> bool:
    return _PLATFORM_ID.fullmatch(unit_id) is not None


def kind_of(record: Record) -> str:
    """Say whose words these are: `VOICE`, `AUTHOR` for an author's comment, or `NOTE`."""
    if record.voice == CUSTOMER:
        return VOICE
    if record.kind in (AUTHOR, REPLY):
        return AUTHOR
    return NOTE


@dataclass(slots=True, eq=False)
class Citation:
    """A quote that the model chose, in the material's own words."""

    unit: "ReadUnit"
    found: FoundQuote
    record: Record | None
    theme: str | None = None  # None for one from a summary.
    stance: str | None = None
    subject: str = ""

    @property
    def label(self) -> Label | None:
        """The label of its record that it stands for. A theme has one for each subject."""
        if self.record is None:
            return None
        own = [label for label in self.record.labels if label.theme == self.theme]

        def fit(label: Label) -> tuple[bool, bool]:
            return label.subject == self.subject, label.stance == self.stance

        return max(own, key=fit, default=None)

    @property
    def whole_text(self) -> str:
        """The text of its record. Words from a picture have nothing around them."""
        return self.record.text if self.record else self.found.words


@dataclass(slots=True, eq=False)
class ReadUnit:
    id: str
    status: str
    about: dict[str, Any]  # Empty where its material has gone, or is in other units now.
    summary: dict[str | None, str]  # By heading.
    _sources: Callable[[str], UnitSource]
    sequence: int = 0  # Its place in the order of coding, or 0 where it is not coded.
    voices: int = 0  # The customers' records in it.
    unread: dict[str, Any] = field(default_factory=dict)
    citations: list[Citation] = field(default_factory=list)
    pictured: set[str] = field(default_factory=set)  # The themes that were seen in its pictures.

    @property
    def source(self) -> UnitSource:
        return self._sources(self.id)

    @property
    def title(self) -> str:
        return self.about.get("title") or ""

    @property
    def keyword(self) -> str:
        """The search that found the note."""
        return self.about.get("keyword") or ""

    @property
    def declared(self) -> int:
        """How many comments its platform says that the note has."""
        return self.about.get("declared") or 0

    @property
    def collected(self) -> int:
        return self.about.get("collected") or 0

    @property
    def picture_count(self) -> int:
        return len(self.about.get("pictures", ()))

    @property
    def is_note(self) -> bool:
        """An export may hold a note's comments without the note, and then has only its id."""
        return bool(self.title or self.about.get("line") or self.has_platform_id)

    @property
    def has_platform_id(self) -> bool:
        return is_platform_id(self.id)


def load(task: ActiveTask, store: RecordStore) -> list[ReadUnit]:
    """Gather the task's units. Extracts are left out: they hold only copies of others' records."""
    packs = task.material.packs()
    summaries = task.store.current_summaries()
    codings = task.labels.codings()
    findings = _illustrated_findings(task)
    sources = lru_cache(maxsize=4)(partial(UnitSource, task))  # Each holds all of its unit's texts.
    units = []
    for row in task.store.units():
        if row.kind:
            continue
        about = json.loads(packs[row.id].about) if row.id in packs else {}
        unit = ReadUnit(row.id, row.status, about, _summary(task, row, summaries), sources)
        if row.id in codings:
            unit.sequence = codings[row.id].sequence
            unit.unread = json.loads(codings[row.id].unread or "{}")
        if about:
            unit.pictured = {finding.theme for finding in findings[row.id] if finding.picture}
        unit.citations = _citations(store, unit, findings[row.id])
        units.append(unit)
    return units


def _illustrated_findings(task: ActiveTask) -> dict[str, list[SavedFinding]]:
    """List the findings that have a quote or a picture, by the unit that has their record now."""
    themes = Themes(task)
    subjects = Subjects(task)
    findings = task.labels.illustrated_findings()
    places = task.material.units_of({finding.record for finding in findings if finding.record})
    by_unit = defaultdict(list)
    for finding in findings:
        finding.theme = themes.current_name(finding.theme)
        finding.subject = subjects.current_name(finding.subject)
        if finding.record and finding.record in places:
            unit_id, ref = places[finding.record]
            if unit_id != finding.unit_id:
                finding.unit_id = unit_id
                finding.refs = str(ref)
                finding.picture = None
            elif ref not in numbers_in(finding.refs):  # Its words were read anew.
                finding.refs = str(ref)
        by_unit[finding.unit_id].append(finding)
    return by_unit


def _summary(task: ActiveTask, unit: Unit, stored: dict[str, str]) -> dict[str | None, str]:
    """Read a unit's summary from its file, which the user may have corrected."""
    if unit.id not in stored:
        return {}
    text = disk.read(task.project.path(task.summary_path(unit))) or stored[unit.id]
    return texts_by_heading(text.replace("\r\n", "\n"))


def _citations(store: RecordStore, unit: ReadUnit, findings: list[SavedFinding]) -> list[Citation]:
    """Check a unit's quotes again, since its material, summary or labels may have changed."""
    citations = []
    for quote in quotes_in(unit.summary.get("evidence", ""), is_evidence=True):
        found = unit.source.locate(quote)
        if found:
            citations.append(Citation(unit, found, None))
    for finding in findings:
        found = _quote_of(unit, finding)
        if found:
            citation = Citation(unit, found, None, finding.theme, finding.stance, finding.subject)
            citations.append(citation)
    if not citations:
        return []
    refs = [citation.found.ref for citation in citations if citation.found.ref]
    first_record: dict[int | None, Record] = {}
    for record in store.at_refs(unit.id, refs):
        known = first_record.get(record.ref)
        if known is None or known.voice == SPAM:
            first_record[record.ref] = record
    for citation in citations:
        citation.record = first_record.get(citation.found.ref)
    return [citation for citation in citations if _has_its_theme_still(citation)]


def _quote_of(unit: ReadUnit, finding: SavedFinding) -> FoundQuote | None:
    """Look for a finding's quote in its refs, and then in its picture."""
    if not finding.quote:
        return None
    source = unit.source
    found = source.find(finding.quote, numbers_in(finding.refs))
    if found:
        return found
    if finding.picture and finding.picture <= len(source.pictures):
        return source.find_in_picture(finding.quote, finding.picture)
    return None


def _has_its_theme_still(citation: Citation) -> bool:
    if citation.record and citation.record.voice == SPAM:
        return False
    if citation.theme is None or citation.record is None:
        return True
    return citation.theme in citation.record.stances
