"""What a save says of a unit, once its codes are themes and its refs are checked.

Lines and JSON come out of it in one form. A refused save leaves a draft of all that was right, so
the next one need give only what failed.
"""

import json
from collections import defaultdict

from voc_hooks.analysis.coding import notation
from voc_hooks.analysis.coding.in_force import NEUTRAL
from voc_hooks.analysis.coding.submitted_names import SubmittedNames
from voc_hooks.analysis.coding.unit_labels import refs_of
from voc_hooks.analysis.evidence.checks import Check
from voc_hooks.errors import VocError
from voc_hooks.schema.findings import OVERALL, REST, Finding
from voc_hooks.spans import spans
from voc_hooks.store.task_rows import NOISE, RESERVED, Member, SavedFinding
from voc_hooks.task.active import ActiveTask
from voc_hooks.vocabulary import reserved_name
from voc_hooks.wording import clip, listing

_ONE_REST = VocError("faults.one_rest")


class Submission:
    """The labels and themes of one save. Faults go to `check`, and the rest into `rows`."""

    def __init__(self, task: ActiveTask, check: Check, member: Member | None) -> None:
        self.rows: list[SavedFinding] | None = None  # None where the save says nothing of labels.
        self.names = SubmittedNames(task, member)
        self._task = task
        self._check = check
        self._drafted: list[SavedFinding] = []

    def add_draft(self, draft: str, check: Check) -> None:
        """Take a refused save's draft first. Its faults were told, so it has its own `check`."""
        self._drafted = self._checked(self.names.read(draft), check)

    def add_lines(self, lines: str) -> None:
        self._add(self.names.read(lines))

    def add_findings(self, findings: list[Finding] | str) -> None:
        written = self.names.read(findings)
        if written.is_lines and not written.findings:
            raise _bad_json(_json_fault(str(findings)))
        self._add(written)

    def add_themes(self, given: list[Finding] | str) -> None:
        """Take only themes and merges. Of JSON findings, the names and definitions count."""
        written = self.names.read(given)
        if written.is_lines:
            return
        for finding in written.findings:
            if finding.definition or not reserved_name(finding.theme):
                self.names.note_definition(finding.theme, finding)

    def join_draft(self) -> int:
        """Add the draft's findings that the new ones leave standing, and return their number."""
        new = self.rows or []
        is_sent_whole = len(new) > 1 and refs_of(self._drafted) <= refs_of(new)
        if is_sent_whole:
            return 0
        has_new_rest = any(row.is_rest for row in new)
        kept = []
        for row in self._drafted:
            _remove_resent_refs(row, new)
            if row.refs or row.picture or (row.is_rest and not has_new_rest):
                kept.append(row)
        if kept:
            self.rows = [*kept, *new]
        return len(kept)

    def as_draft(self) -> list[dict[str, object]]:
        """All that is right, as JSON findings."""
        new_themes = self.names.new_themes.values()
        entries = [entry.model_dump() for entry in new_themes if entry.definition]
        entries += [entry.model_dump() for entry in self.names.new_subjects]
        for row in self.rows or ():
            entry: dict[str, object] = {
                "theme": row.theme,
                "refs": row.refs or [],
                "quote": row.quote,
                "stance": row.stance,
                "subject": row.subject,
                "picture": row.picture,
            }
            if row.is_rest:
                entry["refs"] = REST
            if row.theme == self.names.overall:
                entry["theme"] = OVERALL
            if row.theme in RESERVED and row.stance == NEUTRAL:
                entry["stance"] = None  # With a stance, it might be a client's theme of that name.
            entries.append(entry)
        return entries

    def noise(self, seen: set[int]) -> set[int]:
        """The refs that it calls noise and nothing else. "rest" takes from those `seen`."""
        noise = [row for row in self.rows or () if row.theme == NOISE]
        others = [row for row in self.rows or () if row.theme != NOISE]
        refs = refs_of(noise)
        if any(row.is_rest for row in noise):
            refs |= seen
        return refs - refs_of(others)

    def _add(self, written: notation.Written) -> None:
        """Check what was written, and add it to `rows`. JSON that is of no use is refused."""
        if written.bad_findings and not written.findings:
            raise _bad_json(written.bad_findings)
        taking_rest = {finding.theme for finding in written.findings if finding.takes_the_rest}
        if len(taking_rest) > 1 and not written.is_lines:
            raise _bad_json(_ONE_REST)
        for line in written.bad_lines:
            self._check.fail("bad_line", line=clip(line, 60))
        for fault in written.bad_findings:
            self._check.fail("bad_finding", fault=fault.message(self._task.language))
        self.rows = [*(self.rows or []), *self._checked(written, self._check)]
        if sum(row.is_rest for row in self.rows) > 1:
            self._check.fail("bad_finding", fault=_ONE_REST.message(self._task.language))
            self.rows = [row for row in self.rows if not row.is_rest]

    def _checked(self, written: notation.Written, check: Check) -> list[SavedFinding]:
        """The findings whose themes are known, less the refs and quotes that fail."""
        named = []
        unknown: dict[str, list[str]] = defaultdict(list)
        no_stance = []
        for finding in written.findings:
            name = self.names.theme_of(finding, is_in_lines=written.is_lines)
            # Only `noise` and `other` may take the rest.
            if name is None or (finding.takes_the_rest and name not in RESERVED):
                unknown[finding.theme] += finding.refs
            elif not finding.stance and name not in RESERVED:
                no_stance.append(f"{','.join(finding.refs)} {finding.theme}")
            elif self.names.is_a_slip(finding.subject):
                refs_given = ",".join(finding.refs)
                check.fail("unknown_subject", subject=clip(finding.subject, 40), refs=refs_given)
            else:
                subject = self.names.subject_of(finding, name)
                named.append(finding.model_copy(update={"theme": name, "subject": subject}))
        if written.is_lines:
            named = _gathered(named)
        rows = [check.finding(finding) for finding in named]
        fault = "not_in_codebook" if self.names.is_codebook_closed else "unknown_code"
        for name, refs in unknown.items():
            check.fail(fault, theme=clip(name, 40), refs=clip(",".join(refs), 200) or "-")
        if no_stance:
            check.fail("no_stance", labels=listing(no_stance, room=200))
        return rows


def _gathered(findings: list[Finding]) -> list[Finding]:
    """Lines give a finding for each label. Those with only refs become one a theme and stance."""
    gathered = []
    plain: dict[tuple[str, str, str], list[str]] = defaultdict(list)
    for finding in findings:
        if finding.quote or finding.picture or finding.takes_the_rest:
            gathered.append(finding)
        else:
            plain[finding.theme, finding.stance or NEUTRAL, finding.subject] += finding.refs
    for (theme, stance, subject), refs in plain.items():
        gathered.append(
            Finding.model_construct(theme=theme, stance=stance, subject=subject, refs=refs)
        )
    return gathered


def _remove_resent_refs(drafted: SavedFinding, new: list[SavedFinding]) -> None:
    """A ref leaves a drafted finding when it is sent with that theme, or with any for noise."""
    if drafted.theme not in RESERVED:
        new = [row for row in new if row.theme == drafted.theme]
    if drafted.subject:  # Its label on another subject may be the only one that failed.
        new = [row for row in new if row.subject in ("", drafted.subject)]
    own = refs_of([drafted])
    left = own - refs_of(new)
    if left != own:
        drafted.refs = spans(left)
        drafted.quote = None


def _bad_json(faults: VocError | list[VocError]) -> VocError:
    return VocError("evidence.bad_json", path="findings", faults=faults)


def _json_fault(text: str) -> VocError:
    """Say why a text is no JSON list of findings."""
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return VocError("faults.json_at", line=error.lineno, column=error.colno)
    return VocError("faults.no_findings")
