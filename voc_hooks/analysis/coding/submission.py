"""What a save says of a unit, once its codes are themes and its refs are checked.

A refused save leaves a draft of all that was right, so the next one need give only what failed.
"""

import json
from collections import defaultdict
from collections.abc import Iterator

from voc_hooks.analysis.coding import notation
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.evidence.checks import Check
from voc_hooks.errors import VocError
from voc_hooks.schema.findings import LONGEST_NAME, REST, Finding, ThemeEntry, theme_name
from voc_hooks.spans import numbers_in, spans
from voc_hooks.store import task_rows
from voc_hooks.store.task_rows import RESERVED, Member
from voc_hooks.task.active import ActiveTask
from voc_hooks.vocabulary import reserved_name
from voc_hooks.wording import clip, listing

Row = task_rows.Finding

_ONE_REST = 'only one finding may take "rest"'


class Submission:
    """Faults go to `check`, and only what is right comes into `rows`. Nothing is stored."""

    def __init__(self, task: ActiveTask, check: Check, member: Member | None) -> None:
        self.rows: list[Row] | None = None  # None where the save says nothing of labels.
        self.new_themes: dict[str, ThemeEntry] = {}  # By name, in lower case.
        self.merges: list[notation.Merge] = []
        self.is_lines = True  # Lines speak of single records, and findings of the whole unit.
        self.own_codes: dict[str, str] = json.loads(member.codes) if member else {}
        self._drafted: list[Row] = []
        self._task, self._check, self._themes = task, check, Themes(task)

    def add(self, given: list[Finding] | str, *, may_be_lines: bool = True) -> None:
        written = self._read(given)
        if written.is_lines and not may_be_lines and not written.findings:
            raise VocError("evidence.bad_json", path="findings", faults=_json_fault(str(given)))
        if written.bad_findings and not written.findings:
            raise VocError(
                "evidence.bad_json", path="findings", faults=listing(written.bad_findings)
            )
        if (
            len({finding.theme for finding in written.findings if finding.takes_the_rest}) > 1
            and not written.is_lines
        ):
            raise VocError("evidence.bad_json", path="findings", faults=_ONE_REST)
        for line in written.bad_lines:
            self._check.fail("bad_line", line=clip(line, 60))
        for fault in written.bad_findings:
            self._check.fail("bad_finding", fault=fault)
        self.is_lines &= written.is_lines
        self.rows = [*(self.rows or []), *self._rows(written)]
        if sum(row.is_rest for row in self.rows) > 1:
            self._check.fail("bad_finding", fault=_ONE_REST)
            self.rows = [row for row in self.rows if not row.is_rest]

    def add_themes(self, given: list[Finding] | str) -> None:
        """Of findings, only the names and definitions count."""
        written = self._read(given)
        for finding in written.findings if not written.is_lines else ():
            if finding.definition or not reserved_name(finding.theme):
                self._note_definition(finding.theme, finding)

    def _read(self, given: list[Finding] | str) -> notation.Written:
        known = [
            *self.own_codes,
            *(word for theme in self._themes.current() for word in (theme.code, theme.name)),
        ]
        written = notation.read(given, known) if isinstance(given, str) else notation.Written(given)
        self.merges += written.merges
        for entry in (
            entry for entry in written.themes if entry.theme not in (*RESERVED, "theme", "主题")
        ):
            self.new_themes[entry.theme.casefold()] = entry
            if entry.code:
                self.own_codes[entry.code.casefold()] = entry.theme
        return written

    def add_draft(self, draft: str, check: Check) -> None:
        """`check` is one of its own, since the draft's faults have been told. Call it before `add`."""
        own, self._check = self._check, check
        self._drafted = list(self._rows(self._read(draft)))
        self._check = own

    def settle(self) -> int:
        """Join the draft's rows that the new ones leave standing. Returns how many they are."""
        new = self.rows or []
        named: dict[str | None, set[int]] = defaultdict(set)
        for row in new:
            for key in (None, row.theme):
                named[key].update(numbers_in(row.refs))
        drafted = {ref for row in self._drafted for ref in numbers_in(row.refs)}
        is_whole = len(new) > 1 and drafted <= named[None]
        kept = []
        for row in () if is_whole else self._drafted:
            own = set(numbers_in(row.refs))
            left = own - named[None if row.theme in RESERVED else row.theme]
            row.refs, row.quote = spans(left), row.quote if left == own else None
            if left or row.picture or (row.is_rest and not any(each.is_rest for each in new)):
                kept.append(row)
        self.rows = [*kept, *new] if kept else self.rows
        return len(kept)

    def as_draft(self) -> list[dict[str, object]]:
        findings: list[dict[str, object]] = [
            {
                "theme": row.theme,
                "refs": REST if row.is_rest else row.refs or [],
                "quote": row.quote,
            }
            | {
                "stance": None if row.theme in RESERVED and row.stance == "neutral" else row.stance,
                "picture": row.picture,
            }
            for row in self.rows or ()
        ]
        themes = [entry.model_dump() for entry in self.new_themes.values() if entry.definition]
        return [*themes, *findings]

    def noise(self, seen: set[int]) -> set[int]:
        """The refs that it calls noise and nothing else. "rest" takes from those that were `seen`."""
        refs: dict[bool, set[int]] = {True: set(), False: set()}
        for row in self.rows or ():
            refs[row.theme == task_rows.NOISE].update(numbers_in(row.refs))
        takes_rest = any(row.is_rest and row.theme == task_rows.NOISE for row in self.rows or ())
        return (refs[True] | (seen if takes_rest else set())) - refs[False]

    def _rows(self, written: notation.Written) -> Iterator[Row]:
        unknown: dict[str, list[str]] = defaultdict(list)
        no_stance: list[str] = []
        plain: dict[tuple[str, str], list[str]] = defaultdict(list)
        for finding in written.findings:
            name = self._name(finding, written.is_lines)
            if name is None or (finding.takes_the_rest and name not in RESERVED):
                unknown[finding.theme] += finding.refs
            elif not finding.stance and name not in RESERVED:
                no_stance.append(f"{','.join(finding.refs)} {finding.theme}")
            elif written.is_lines and not (
                finding.quote or finding.picture or finding.takes_the_rest
            ):
                plain[name, finding.stance or "neutral"] += finding.refs
            else:
                yield self._check.finding(finding.model_copy(update={"theme": name}))
        for (name, stance), refs in plain.items():
            yield self._check.finding(Finding.model_construct(theme=name, stance=stance, refs=refs))
        for name, refs in unknown.items():
            kind = "not_in_codebook" if self._themes.is_closed else "unknown_code"
            self._check.fail(kind, theme=clip(name, 40), refs=clip(",".join(refs), 200) or "-")
        if no_stance:
            self._check.fail("no_stance", labels=listing(no_stance, room=200))

    def _name(self, finding: Finding, is_lines: bool) -> str | None:
        """None for one that is no theme, and may not become one."""
        given, themes = theme_name(finding.theme), self._themes
        if given in RESERVED and (
            finding.takes_the_rest or not finding.stance or not themes.named(given.upper())
        ):
            return given
        given = self.own_codes.get(given.casefold(), given)
        spelt = themes.spelling(given.upper() if given in RESERVED else given)
        if themes.named(spelt) and not finding.takes_the_rest:
            self._note_definition(spelt, finding)
            return spelt
        is_defined = (
            bool(finding.definition and finding.stance) or given.casefold() in self.new_themes
        )
        if (reserved := reserved_name(given)) and (finding.takes_the_rest or not is_defined):
            return reserved
        # Beside a codebook, a code that is not in it is more likely a slip than a new theme.
        is_slip = is_lines and not is_defined and (themes.is_settled() or len(given) == 1)
        if themes.is_closed or is_slip or len(given) > LONGEST_NAME:
            return None
        self._note_definition(given, finding)
        return self.new_themes[given.casefold()].theme

    def _note_definition(self, name: str, finding: Finding) -> None:
        entry = self.new_themes.setdefault(name.casefold(), ThemeEntry(theme=name))
        entry.definition = entry.definition or finding.definition or ""

    def store_themes(self, member: Member | None) -> list[str]:
        """Within the task's transaction. Returns warnings."""
        themes, task, warnings, bare = Themes(self._task), self._task, [], []
        used = {row.theme.casefold() for row in self.rows or ()}
        for key, entry in self.new_themes.items():
            is_new = themes.named(entry.theme) is None
            if is_new and (key not in used and (themes.is_closed or not entry.definition)):
                continue
            theme = themes.propose(entry.theme, entry.definition, entry.code)
            bare += [theme.name] if is_new and not theme.definition else []
            if entry.code and entry.code.casefold() != theme.code.casefold() and not member:
                warnings.append(task.say("codebook.other_code", theme=theme.name, code=theme.code))
        for row in self.rows or ():
            row.theme = known.name if (known := themes.named(row.theme)) else row.theme
        if member and (current := task.store.member(member.context)):
            current.codes = json.dumps(self.own_codes, ensure_ascii=False)
            task.store.put(current)
        return warnings + (
            [task.say("evidence.undefined", themes=listing(bare, room=80))] if bare else []
        )


def _json_fault(text: str) -> str:
    try:
        json.loads(text)
    except ValueError as error:
        return str(error)
    return "it is no list of findings"
