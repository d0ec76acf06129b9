"""The answers that one save of a unit gives, from its lines to the store.

They wait in a draft until the unit is saved, so that after a refusal only what failed need be sent.
"""

import json
from collections import defaultdict
from dataclasses import asdict, dataclass, field
from functools import cached_property

from voc_hooks.analysis.coding import changes
from voc_hooks.analysis.evidence.checks import Check, FailedCheck
from voc_hooks.analysis.facets.answer_lines import AnswerEntry, sort_lines
from voc_hooks.analysis.facets.answers import answers_by, save_answers
from voc_hooks.analysis.facets.orders import example_line, facets_asked
from voc_hooks.material.kinds import BODY, NOTE, TITLE
from voc_hooks.material.packs.covering import Covering
from voc_hooks.material.packs.extracts import extract_of
from voc_hooks.record import Record
from voc_hooks.session import drafts
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store.facets import CANNOT_TELL, Facet
from voc_hooks.store.task_rows import FACET, FINISHED, MODEL, NOISE, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.to_json import to_json
from voc_hooks.wording import clip

_MOST_REFS = 100_000


@dataclass
class _Given:
    """What was written for one facet."""

    # A ref whose value was at fault has None, so that it does not fall to the rest.
    named: dict[int, str | None] = field(default_factory=dict)
    rest: str | None = None


class AnswerSubmission:
    """Faults go to `check`. In a task with no facets, it does nothing."""

    def __init__(self, task: ActiveTask, unit: Unit, check: Check) -> None:
        self.facets = facets_asked(task, unit)
        self._task = task
        self._unit = unit
        self._check = check
        self._given: dict[int, _Given] = {}  # By the id of the facet.
        self._starts_anew = False
        if self.facets:
            self._given = self._drafted()
            self._starts_anew = self._is_read_again()

    def take(self, text: str | None) -> str | None:
        """Take the answers out of a save's lines, and return the lines that are left."""
        if not self.facets or not text:
            return text
        has_labels = self._unit.kind != FACET
        lines = sort_lines(text, self.facets, has_labels=has_labels)
        for facet in self.facets:
            if lines.entries.get(facet.id):
                self._add(facet, lines.entries[facet.id])
        if not has_labels and lines.others:
            example = example_line(self.facets[0])
            self._fail("no_facet_named", line=clip(lines.others[0], 60), example=example)
        if not lines.entries:
            return text
        draft = {facet_id: asdict(given) for facet_id, given in self._given.items()}
        drafts.keep_answers(self._task, self._unit, to_json(draft))
        return "\n".join(lines.others)

    def store(self, seen: set[int]) -> None:
        """Store the answers, once the labels are. `rest` takes only refs that were `seen`."""
        task = self._task
        replacing = []
        for facet in self.facets:
            if facet.id in self._given:
                saved = save_answers(task, facet, MODEL, self._by_record(facet, seen))
                if saved.dropped:
                    replacing += saved.saves
        if replacing:
            words = task.say("facets.answered_again", unit=self._unit.id)
            with changes.recorded(task, words) as change:
                change.saves = replacing

    def warnings(self, seen: set[int]) -> list[str]:
        """Name the refs that were read, need an answer, and have none."""
        task = self._task
        due = {ref: records for ref, records in self._due().items() if ref in seen}
        lines = []
        for facet in self.facets:
            answered = answers_by(task, facet, MODEL, self._ids())
            refs = [ref for ref, records in due.items() if not records <= answered.keys()]
            if refs:
                line = task.say(
                    "facets.unanswered",
                    unit=self._unit.id,
                    name=facet.name,
                    refs=clip(spans(refs), 120),
                    example=example_line(facet),
                )
                lines.append(line)
        return lines

    # Checking

    def _add(self, facet: Facet, entries: list[AnswerEntry]) -> None:
        """Check a save's entries for one facet. They win over those of the draft."""
        new = _Given()
        twice = set()
        for entry in entries:
            refs = self._refs_of(entry)
            if entry.value is None:
                values = ", ".join([*facet.values, CANNOT_TELL])
                self._fail("bad_answer", entry=clip(entry.text, 60), name=facet.name, values=values)
            elif entry.is_rest and new.rest not in (None, entry.value):
                self._fail("two_rests", name=facet.name)
            elif entry.is_rest:
                new.rest = entry.value
            for ref in refs:
                if new.named.setdefault(ref, entry.value) != entry.value:
                    twice.add(ref)
        if twice:
            self._fail("two_values", name=facet.name, refs=clip(spans(twice), 120))
            new.named.update(dict.fromkeys(twice))

        given = self._given.setdefault(facet.id, _Given())
        if new.rest:
            given.rest = new.rest
            given.named = {ref: value for ref, value in given.named.items() if value}
        given.named.update(new.named)

    def _refs_of(self, entry: AnswerEntry) -> list[int]:
        """The refs that an entry names. A range may pass over gaps, but not over the unit's end."""
        known = self._check.source.texts
        try:
            refs = numbers_in(entry.refs, _MOST_REFS)
        except ValueError:
            refs = [0]
        if refs and not (min(refs) >= 1 and max(refs) <= max(known, default=0)):
            self._fail("bad_refs", entry=clip(entry.text, 60), last=max(known, default=0))
        return [ref for ref in refs if ref in known]

    def _fail(self, kind: str, **details: object) -> None:
        failure = FailedCheck(kind, self._task.say(f"facets.{kind}", **details))
        if failure not in self._check.failures:
            self._check.failures.append(failure)

    def _drafted(self) -> dict[int, _Given]:
        drafted = {}
        draft = drafts.answers_of(self._task, self._unit) or "{}"
        for facet_id, given in json.loads(draft).items():
            named = {int(ref): value for ref, value in given["named"].items()}
            drafted[int(facet_id)] = _Given(named, given["rest"])
        return drafted

    def _is_read_again(self) -> bool:
        """Whether the unit was finished, and is now read whole again."""
        unit = self._unit
        coding = self._task.labels.coding(unit.id)
        if coding is None or unit.focus:
            return False
        return bool(coding.is_final) and unit.status not in FINISHED

    # From refs to records

    def _by_record(self, facet: Facet, seen: set[int]) -> dict[int, str | None]:
        """The model's answer for each record that this save speaks of."""
        given = self._given[facet.id]
        named = self._with_notes(given.named)
        answers: dict[int, str | None] = {}
        earlier = {}
        if self._starts_anew:
            answers = dict.fromkeys(self._ids())
        else:
            earlier = answers_by(self._task, facet, MODEL, self._ids())
        for ref, records in self._records_by_ref.items():
            for record in records:
                if named.get(ref):
                    answers[record] = named[ref]
                elif given.rest and ref in seen and ref not in named and record not in earlier:
                    answers[record] = given.rest
        return answers

    def _with_notes(self, named: dict[int, str | None]) -> dict[int, str | None]:
        """A note counts as one record, so it takes the answer that any of its texts was given."""
        notes = [record for record in self._own_records if record.kind == NOTE]
        texts = [record for record in self._own_records if record.kind in (TITLE, BODY)]
        found = dict(named)
        for text in texts:
            if named.get(text.ref) in (None, CANNOT_TELL):
                continue
            for note in notes:
                is_its_own = len(notes) == 1 or (note.path, note.number) == (text.path, text.number)
                if is_its_own and found.get(note.ref, CANNOT_TELL) == CANNOT_TELL:
                    found[note.ref] = named[text.ref]
        return found

    def _due(self) -> dict[int, set[int]]:
        """Each ref's records that need an answer: the customers' that are coded, less noise."""
        if self._unit.kind == FACET:
            return {ref: set(records) for ref, records in self._records_by_ref.items()}
        labels = self._task.labels.labels_by(MODEL, self._ids())
        others = {record.id for record in self._own_records if not record.is_voiced}
        due = defaultdict(set)
        for ref, records in self._records_by_ref.items():
            for record in records:
                says_something = any(label.theme != NOISE for label in labels.get(record, ()))
                if says_something and record not in others:
                    due[ref].add(record)
        return due

    def _ids(self) -> list[int]:
        return [record for records in self._records_by_ref.values() for record in records]

    @cached_property
    def _records_by_ref(self) -> dict[int, list[int]]:
        if self._unit.kind:
            return extract_of(self._unit).ids()
        by_ref = defaultdict(list)
        for record in self._own_records:
            by_ref[record.ref].append(record.id)
        return by_ref

    @cached_property
    def _own_records(self) -> list[Record]:
        """An extract has none of its own."""
        return Covering(self._task).records_of(self._unit.id)
