"""The themes and subjects that a save names: what each code means, and which are new."""

import json

from voc_hooks.analysis.coding import notation
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.subjects import Subjects
from voc_hooks.schema.findings import (
    LONGEST_NAME,
    OVERALL,
    Finding,
    SubjectEntry,
    ThemeEntry,
    one_line,
)
from voc_hooks.store.task_rows import NOISE, RESERVED, Member, SavedFinding
from voc_hooks.task.active import ActiveTask
from voc_hooks.vocabulary import reserved_name
from voc_hooks.wording import listing

_NO_THEMES = (*RESERVED, "theme", "主题")  # The last two are a table's header.


class SubmittedNames:
    """Looks up the codes and names of one save, and adds the new ones to the codebook."""

    def __init__(self, task: ActiveTask, member: Member | None) -> None:
        self.new_themes: dict[str, ThemeEntry] = {}  # By name, in lower case.
        self.new_subjects: list[SubjectEntry] = []
        self.merges: list[notation.Merge] = []
        self.overall: str | None = None  # The theme that `*` stands for, once a label has it.
        self._task = task
        self._member = member
        self._themes = Themes(task)
        self._own_codes: dict[str, str] = json.loads(member.codes) if member else {}

    @property
    def is_codebook_closed(self) -> bool:
        return self._themes.is_closed

    def read(self, given: list[Finding] | str) -> notation.Written:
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

    def theme_of(self, finding: Finding, *, is_in_lines: bool) -> str | None:
        """The theme that a finding means, or None if that is no theme and may not become one."""
        themes = self._themes
        given = one_line(finding.theme)
        if given == OVERALL:
            self.overall = themes.current_name(self._task.say("subjects.overall"))
            return self.overall
        if given in RESERVED and not self._means_clients_theme(finding, given):
            return given
        given = self._own_codes.get(given.casefold(), given)
        # In lower case `noise` and `other` are ours. In any other they find the client's theme.
        spelt = themes.spelling(given.upper() if given in RESERVED else given)
        if themes.named(spelt) and not finding.takes_the_rest:
            self.note_definition(spelt, finding)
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
        self.note_definition(given, finding)
        return self.new_themes[given.casefold()].theme

    def subject_of(self, finding: Finding, theme: str) -> str:
        """The subject that a finding names, by any code that this context made up for it."""
        if theme == NOISE or finding.takes_the_rest or reserved_name(finding.subject):
            return ""
        return self._own_codes.get(f"@{finding.subject.casefold()}", one_line(finding.subject))

    def is_a_slip(self, subject: str) -> bool:
        """Whether a subject is unknown, and too short or too long to be a new one's name."""
        if len(subject) != 1 and len(subject) <= LONGEST_NAME:
            return False
        defined = [word for each in self.new_subjects for word in (each.subject, *each.aliases)]
        is_coined = subject in defined or f"@{subject.casefold()}" in self._own_codes
        return not is_coined and self._themes.subjects.named(subject) is None

    def note_definition(self, name: str, finding: Finding) -> None:
        """Enter a theme in `new_themes`, with the first definition that a finding gives it."""
        entry = self.new_themes.setdefault(name.casefold(), ThemeEntry(theme=name))
        if finding.definition and not entry.definition:
            entry.definition = finding.definition

    def store_themes(self, rows: list[SavedFinding]) -> list[str]:
        """Propose the new themes, and spell `rows` as the codebook does. Returns warnings.

        Call it within the task's transaction.
        """
        task = self._task
        themes = Themes(task)  # Another worker may have proposed the same since it was checked.
        used = {row.theme.casefold() for row in rows}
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
        _respell(rows, themes)
        self._store_overall(themes)
        self._store_own_codes()
        if undefined:
            warnings.append(task.say("evidence.undefined", themes=listing(undefined, room=80)))
        return warnings

    def store_subjects(self, rows: list[SavedFinding]) -> None:
        """Propose the new subjects, and spell those of `rows` as the codebook does.

        Call it within the task's transaction.
        """
        if not self.new_subjects and not any(row.subject for row in rows):
            return
        subjects = Subjects(self._task)
        for entry in self.new_subjects:
            subjects.propose(entry.subject, entry.aliases, entry.code)
            if entry.own:
                subjects.suggest_as_own(entry.subject)
        for row in rows:
            if row.subject:
                subject = subjects.brand_of(row.subject) or subjects.propose(row.subject)
                row.subject = subject.name

    def _means_clients_theme(self, finding: Finding, reserved: str) -> bool:
        """Whether `noise` or `other`, with a stance, means the codebook's theme of that name."""
        if finding.takes_the_rest or not finding.stance:
            return False
        return self._themes.named(reserved.upper()) is not None

    def _store_overall(self, themes: Themes) -> None:
        """Add the theme for opinions on a subject as a whole, when the first label has it."""
        name = self.overall
        if name and name not in RESERVED and themes.named(name) is None:
            theme = themes.define(name, self._task.say("subjects.overall_definition"))
            theme.since = 0  # Every worker was offered it, so it did not come late.
            themes.put(theme)

    def _store_own_codes(self) -> None:
        """Keep the codes that this context made up, so that its later saves may use them."""
        if self._member is None:
            return
        member = self._task.store.member(self._member.context)
        if member:
            member.codes = json.dumps(self._own_codes, ensure_ascii=False)
            self._task.store.put(member)


def _respell(rows: list[SavedFinding], themes: Themes) -> None:
    """Spell each row's theme as the codebook does."""
    for row in rows:
        known = themes.named(row.theme)
        if known:
            row.theme = known.name
