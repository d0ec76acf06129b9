"""What a save says of a unit, once its codes are themes and its refs are checked.

Lines and JSON come out of it in one form. A refused save leaves a draft of all that was right, so
the next one need give only what failed.
"""

import json
from collections import defaultdict

from voc_hooks.analysis.coding import notation
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.in_force import NEUTRAL
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.analysis.coding.unit_labels import refs_of
from voc_hooks.analysis.evidence.checks import Check
from voc_hooks.errors import VocError
from voc_hooks.schema.findings import (
    LONGEST_NAME,
    OVERALL,
    REST,
    Finding,
    SubjectEntry,
    ThemeEntry,
    one_line,
)
from voc_hooks.spans import spans
from voc_hooks.store.task_rows import NOISE, RESERVED, Member, SavedFinding
from voc_hooks.task.active import ActiveTask
from voc_hooks.vocabulary import reserved_name
from voc_hooks.wording import clip, listing

_ONE_REST = VocError("faults.one_rest")
_NO_THEMES = (*RESERVED, "theme", "主题")  # The last two are a table's header.


class Submission:
    """The labels and themes of one save. Faults go to `check`, and the rest into `rows`."""

    def __init__(self, task: ActiveTask, check: Check, member: Member | None) -> None:
        self.rows: list[SavedFinding] | None = None  # None where the save says nothing of labels.
        self.new_themes: dict[str, ThemeEntry] = {}  # By name, in lower case.
        self.new_subjects: list[SubjectEntry] = []
        self.merges: list[notation.Merge] = []
        self._task = task
        self._check = check
        self._member = member
        self._themes = Themes(task)
        self._own_codes: dict[str, str] = json.loads(member.codes) if member else {}
        self._drafted: list[SavedFinding] = []
        self._overall: str | None = None  # The theme that `*` stands for, once a label has it.

    def add_draft(self, draft: str, check: Check) -> None:
        """Take a refused save's draft first. Its faults were told, so it has its own `check`."""
        self._drafted = self._checked(self._read(draft), check)

    def add_lines(self, lines: str) -> None:
        self._add(self._read(lines))

    def add_findings(self, findings: list[Finding] | str) -> None:
        written = self._read(findings)
        if written.is_lines and not written.findings:
            raise _bad_json(_json_fault(str(findings)))
        self._add(written)

    def add_themes(self, given: list[Finding] | str) -> None:
        """Take only themes and merges. Of JSON findings, the names and definitions count."""
        written = self._read(given)
        if written.is_lines:
            return
        for finding in written.findings:
            if finding.definition or not reserved_name(finding.theme):
                self._note_definition(finding.theme, finding)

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
        entries = [entry.model_dump() for entry in self.new_themes.values() if entry.definition]
        entries += [entry.model_dump() for entry in self.new_subjects]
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
            if row.theme == self._overall:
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

    def store_themes(self) -> list[str]:
        """Propose the new themes, and spell `rows` as the codebook does. Returns warnings.

        Call it within the task's transaction.
        """
        task = self._task
        themes = Themes(task)  # Another worker may have proposed the same since it was checked.
        used = {row.theme.casefold() for row in self.rows or ()}
        warnings = []
        undefined = []
        for key, entry in self.new_themes.items():
            is_new = themes.named(entry.theme) is None
            is_worth_keeping = key in used or (entry.definition and not themes.is_closed)
            if is_new and not is_worth_keeping:
                continue
            theme = themes.propose(entry.theme, entry.definition, entry.code)
            if is_new and not theme.definition:
                undefined.append(theme.name)
            has_other_code = entry.code and entry.code.casefold() != theme.code.casefold()
            if has_other_code and not self._member:  # A member may go on with its own code.
                warnings.append(task.say("codebook.other_code", theme=theme.name, code=theme.code))
        self._respell_rows(themes)
        self._store_overall(themes)
        self._store_own_codes()
        if undefined:
            warnings.append(task.say("evidence.undefined", themes=listing(undefined, room=80)))
        return warnings

    def store_subjects(self) -> None:
        """Propose the new subjects, and spell those of `rows` as the codebook does.

        Call it within the task's transaction.
        """
        if not self.new_subjects and not any(row.subject for row in self.rows or ()):
            return
        subjects = Subjects(self._task)
        for entry in self.new_subjects:
            subjects.propose(entry.subject, entry.aliases, entry.code)
        for row in self.rows or ():
            if row.subject:
                subject = subjects.brand_of(row.subject) or subjects.propose(row.subject)
                row.subject = subject.name

    def _read(self, given: list[Finding] | str) -> notation.Written:
        """Parse what was written, and note the themes and merges in it."""
        if not isinstance(given, str):
            return notation.Written(given)
        known = [code for code in self._own_codes if not code.startswith("@")]
        for theme in self._themes.current():
            known += [theme.code, theme.name]
        spellings = []
        if "@" in given or "＠" in given:
            spellings = self._themes.subjects.spellings()
            spellings += [code[1:] for code in self._own_codes if code.startswith("@")]
        written = notation.read(given, known, spellings)
        self.new_subjects += written.subjects
        for subject in written.subjects:
            if subject.code:
                self._own_codes[f"@{subject.code.casefold()}"] = subject.subject
        self.merges += written.merges
        for entry in written.themes:
            if entry.theme in _NO_THEMES:
                continue
            self.new_themes[entry.theme.casefold()] = entry
            if entry.code:
                self._own_codes[entry.code.casefold()] = entry.theme
        return written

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
            name = self._theme_of(finding, is_in_lines=written.is_lines)
            # Only `noise` and `other` may take the rest.
            if name is None or (finding.takes_the_rest and name not in RESERVED):
                unknown[finding.theme] += finding.refs
            elif not finding.stance and name not in RESERVED:
                no_stance.append(f"{','.join(finding.refs)} {finding.theme}")
            elif self._is_a_slip(finding.subject):
                refs_given = ",".join(finding.refs)
                check.fail("unknown_subject", subject=clip(finding.subject, 40), refs=refs_given)
            else:
                subject = self._subject_of(finding, name)
                named.append(finding.model_copy(update={"theme": name, "subject": subject}))
        if written.is_lines:
            named = _gathered(named)
        rows = [check.finding(finding) for finding in named]
        fault = "not_in_codebook" if self._themes.is_closed else "unknown_code"
        for name, refs in unknown.items():
            check.fail(fault, theme=clip(name, 40), refs=clip(",".join(refs), 200) or "-")
        if no_stance:
            check.fail("no_stance", labels=listing(no_stance, room=200))
        return rows

    def _theme_of(self, finding: Finding, *, is_in_lines: bool) -> str | None:
        """The theme that a finding means, or None if that is no theme and may not become one."""
        themes = self._themes
        given = one_line(finding.theme)
        if given == OVERALL:
            self._overall = themes.current_name(self._task.say("subjects.overall"))
            return self._overall
        if given in RESERVED and not self._means_clients_theme(finding, given):
            return given
        given = self._own_codes.get(given.casefold(), given)
        # In lower case `noise` and `other` are ours. In any other they find the client's theme.
        spelt = themes.spelling(given.upper() if given in RESERVED else given)
        if themes.named(spelt) and not finding.takes_the_rest:
            self._note_definition(spelt, finding)
            return spelt
        defines_itself = bool(finding.definition and finding.stance)
        is_defined = defines_itself or given.casefold() in self.new_themes
        reserved = reserved_name(given)
        if reserved and (finding.takes_the_rest or not is_defined):
            return reserved
        if themes.is_closed or len(given) > LONGEST_NAME:
            return None
        # Beside a codebook, a code that is not in it is more likely a slip than a new theme.
        if is_in_lines and not is_defined and (themes.is_settled() or len(given) == 1):
            return None
        self._note_definition(given, finding)
        return self.new_themes[given.casefold()].theme

    def _subject_of(self, finding: Finding, theme: str) -> str:
        """The subject that a finding names, by any code that this context made up for it."""
        if theme == NOISE or finding.takes_the_rest or reserved_name(finding.subject):
            return ""
        return self._own_codes.get(f"@{finding.subject.casefold()}", one_line(finding.subject))

    def _is_a_slip(self, subject: str) -> bool:
        """Whether a subject is unknown, and too short or too long to be a new one's name."""
        if len(subject) != 1 and len(subject) <= LONGEST_NAME:
            return False
        defined = [word for each in self.new_subjects for word in (each.subject, *each.aliases)]
        is_coined = subject in defined or f"@{subject.casefold()}" in self._own_codes
        return not is_coined and self._themes.subjects.named(subject) is None

    def _store_overall(self, themes: Themes) -> None:
        """Add the theme for opinions on a subject as a whole, when the first label has it."""
        name = self._overall
        if name and name not in RESERVED and themes.named(name) is None:
            theme = themes.define(name, self._task.say("subjects.overall_definition"))
            theme.since = 0  # Every worker was offered it, so it did not come late.
            themes.put(theme)

    def _means_clients_theme(self, finding: Finding, reserved: str) -> bool:
        """Whether `noise` or `other`, with a stance, means the codebook's theme of that name."""
        if finding.takes_the_rest or not finding.stance:
            return False
        return self._themes.named(reserved.upper()) is not None

    def _note_definition(self, name: str, finding: Finding) -> None:
        """Enter a theme in `new_themes`, with the first definition that a finding gives it."""
        entry = self.new_themes.setdefault(name.casefold(), ThemeEntry(theme=name))
        if finding.definition and not entry.definition:
            entry.definition = finding.definition

    def _respell_rows(self, themes: Themes) -> None:
        """Spell each row's theme as the codebook does."""
        for row in self.rows or ():
            known = themes.named(row.theme)
            if known:
                row.theme = known.name

    def _store_own_codes(self) -> None:
        """Keep the codes that this context made up, so that its later saves may use them."""
        if self._member is None:
            return
        member = self._task.store.member(self._member.context)
        if member:
            member.codes = json.dumps(self._own_codes, ensure_ascii=False)
            self._task.store.put(member)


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
