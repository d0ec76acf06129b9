"""The brands, products or shops that labels name. As with themes, any merge can be undone."""

import re
from collections.abc import Iterable

from voc_hooks.analysis.coding.codes import code_for
from voc_hooks.errors import VocError
from voc_hooks.store.subject_column import SubjectColumn
from voc_hooks.store.subjects import COLUMN, Subject, store_subjects, stored_subjects
from voc_hooks.store.task_rows import OTHER, PROPOSED, USER
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

_SHORT_NAME_BYTES = 12  # Four Chinese characters. A code would save nothing on such a name.
# Where a brand's name may end and its model's begin: `米|13`, `华为|P50`, `Galaxy| S21`.
_START_OF_MODEL = re.compile(r"(?<=\D)(?=\d)|(?<=[^\x00-\x7f])(?=[A-Za-z])|(?= )")


def without_sign(given: str) -> str:
    """A subject's name as someone wrote it, less the `@` before it."""
    return " ".join(given.strip().lstrip("@＠").split())


class Subjects:
    """A task's subjects: those that are counted, and those that were merged into them."""

    def __init__(self, task: ActiveTask) -> None:
        self._task = task
        self._known = {
            spelling_key(subject.name): subject for subject in stored_subjects(task.store)
        }
        self._spellings = self._index()
        of_column = SubjectColumn(task.material).names()
        self.has_column = bool(of_column)
        for name in of_column:
            if spelling_key(name) not in self._spellings:
                subject = Subject(name, code=name, origin=COLUMN)
                self._known[spelling_key(name)] = subject
                self._spellings[spelling_key(name)] = subject

    # Looking up

    def current(self) -> list[Subject]:
        """The subjects under which labels are counted, with the client's own first."""
        subjects = [subject for subject in self._known.values() if not subject.merged_into]
        return sorted(subjects, key=lambda subject: not subject.is_own)

    def proposals(self) -> list[Subject]:
        """The subjects that workers came up with, and that nobody has accepted yet."""
        return [subject for subject in self.current() if subject.origin == PROPOSED]

    def spellings(self) -> list[str]:
        """Every name, code and alias."""
        words = []
        for subject in self._known.values():
            words += [subject.name, subject.code, *subject.aliases]
        return words

    def named(self, given: str) -> Subject | None:
        """The subject with this name, alias or code, merged or not."""
        return self._spellings.get(spelling_key(without_sign(given)))

    def brand_of(self, given: str) -> Subject | None:
        """The subject that is spelt so, or else the one whose model this is, as in 小米12."""
        name = without_sign(given)
        ends = [found.start() for found in _START_OF_MODEL.finditer(name)]
        for end in [len(name), *reversed(ends)]:
            subject = self.named(name[:end])
            if subject:
                return subject
        return None

    def current_name(self, name: str) -> str:
        """The name under which a label with this subject is counted. "" stands for none."""
        subject = self.named(name) if name else None
        if subject is None:
            return name
        if subject.merged_into == OTHER:
            return ""
        return subject.merged_into or subject.name

    def require(self, given: str) -> Subject:
        """As `named`, but refuse what is no subject."""
        subject = self.named(given)
        if subject:
            return subject
        known = listing([each.name for each in self.current()], room=800)
        key = "subjects.unknown_subject" if known else "subjects.no_subjects"
        raise VocError(key, subject=clip(given, 80), known=known)

    def of_rows(self, records: Iterable[int], unit_id: str | None = None) -> dict[int, str]:
        """The subject that a column gives each of these records, where it gives one."""
        if not self.has_column:
            return {}
        names = SubjectColumn(self._task.material).of_records(records, unit_id)
        return {record: self.current_name(name) for record, name in names.items()}

    def own_aliases(self, name: str) -> list[str]:
        """The aliases that were given to the subject of just this name."""
        subject = self._known.get(spelling_key(name))
        return list(subject.aliases) if subject else []

    def renamings(self) -> dict[str, str]:
        """What each spelling is counted as. Where this changes, records must be counted again."""
        names = {}
        for key, subject in self._spellings.items():
            if _is_stored(subject):
                names[key] = self.current_name(subject.name)
        return names

    # Changing

    def propose(self, name: str, aliases: Iterable[str] = (), code: str = "") -> Subject:
        """Add a worker's subject. A known one stays as it is."""
        return self.named(name) or self.define(name, aliases, code, origin=PROPOSED)

    def define(
        self,
        name: str,
        aliases: Iterable[str] = (),
        code: str = "",
        *,
        origin: str = "",
        is_own: bool | None = None,
    ) -> Subject:
        """Add a subject, or change one. Only the user's word takes a spelling from another."""
        subject = self._known.setdefault(spelling_key(name), Subject(name))
        subject.origin = origin
        subject.merged_into = None
        if is_own is not None:
            subject.is_own = is_own
        if origin == USER:
            subject.name = self._respelt(subject, name)
            subject.aliases = []
            self._take_spellings(subject, [name, *aliases])
        for alias in aliases:
            is_free = origin == USER or self.named(alias) is None
            if is_free and spelling_key(alias) not in map(spelling_key, [name, *subject.aliases]):
                subject.aliases.append(alias)
        subject.code = self._free_code(subject, code or subject.code)
        self._store(subject)
        return subject

    def suggest_as_own(self, name: str) -> None:
        """Take a worker's word that a subject is the client's, unless that is known already."""
        subject = self.named(name)
        if subject is None or subject.origin == USER:
            return
        if not any(each.is_own for each in self.current()):
            subject.is_own = True
            self._store(subject)

    def add_aliases(self, subject: Subject, aliases: Iterable[str]) -> None:
        """Give a subject those of these aliases that mean nothing yet."""
        free = [alias for alias in dict.fromkeys(aliases) if self.named(alias) is None]
        if free:
            subject.aliases += free
            self._store(subject)

    def merge(self, names: list[str], into: str) -> str:
        """Count some subjects as one, and return its name. Call `prepare_subject_merge` first.

        Merging one renames it. Merging one into its own name takes it out of a merge. Merging
        into `other` leaves the labels with no subject.
        """
        sources = [self.require(name) for name in names]
        target = Subject(OTHER)
        if into != OTHER:
            target = self._merge_target(into, sources)
        merged = {subject.name for subject in sources}
        for subject in self._known.values():
            is_merged = subject.name in merged or subject.merged_into in merged
            if is_merged and subject is not target:
                subject.merged_into = target.name
                target.is_own = target.is_own or subject.is_own
        self._store(target, *sources)
        return target.name

    def remove(self, subject: Subject) -> None:
        del self._known[spelling_key(subject.name)]
        self._store()

    def aliases_of(self, subject: Subject) -> list[str]:
        """A subject's own aliases, and the names and aliases of those that were merged into it."""
        words = list(subject.aliases)
        for other in self._known.values():
            if other.merged_into == subject.name:
                words += [other.name, *other.aliases]
        return [word for word in dict.fromkeys(words) if word != subject.name]

    def _merge_target(self, name: str, sources: list[Subject]) -> Subject:
        """The subject that a merge leads to. A source's alias may become its new name."""
        target = self.named(name)
        if target in sources and spelling_key(target.name) == spelling_key(name):
            target.name = self._respelt(target, name)
            target.code = target.code or name
        merged = {subject.name for subject in sources}
        if target is None or (
            target in sources and spelling_key(target.name) != spelling_key(name)
        ):
            return self.define(name, origin=sources[0].origin)
        if target.name in merged or target.merged_into in (*merged, OTHER):
            target.merged_into = None
        return self.named(target.merged_into or "") or target

    def _respelt(self, subject: Subject, name: str) -> str:
        """Follow a name whose case or spacing has changed, as from `oppo` to `OPPO`."""
        for other in self._known.values():
            if other.merged_into == subject.name:
                other.merged_into = name
        if subject.code == subject.name:
            subject.code = ""
        return name

    def _take_spellings(self, subject: Subject, words: list[str]) -> None:
        """Make these words mean `subject`. One that is another's name merges that into it."""
        keys = set(map(spelling_key, words))
        others = [other for other in self._known.values() if other is not subject]
        joining = {other.name for other in others if spelling_key(other.name) in keys}
        for other in others:
            other.aliases = [alias for alias in other.aliases if spelling_key(alias) not in keys]
            if other.name in joining or other.merged_into in joining:
                other.merged_into = subject.name

    def _free_code(self, subject: Subject, wanted: str) -> str:
        """Give a subject the `wanted` code, or another where that is taken or unusable."""
        if wanted in ("", subject.name) and len(subject.name.encode()) <= _SHORT_NAME_BYTES:
            return subject.name
        taken = {key for key, owner in self._spellings.items() if owner is not subject}
        return code_for(subject.name, wanted, taken)

    def _index(self) -> dict[str, Subject]:
        """Each subject by its spellings. A name goes before an alias, and that before a code."""
        index = {
            spelling_key(subject.code): subject for subject in self._known.values() if subject.code
        }
        for subject in self._known.values():
            index |= dict.fromkeys(map(spelling_key, subject.aliases), subject)
        return index | self._known

    def _store(self, *changed: Subject) -> None:
        for subject in changed:
            subject.defined_at = self._task.labels.now()
            if subject.origin == COLUMN:
                subject.origin = ""
        self._spellings = self._index()
        kept = [subject for subject in self._known.values() if _is_stored(subject)]
        store_subjects(self._task.store, kept)
        self._task.store.outdate("themes")


def _is_stored(subject: Subject) -> bool:
    """A column's subjects are read from the material, unless something was decided about one."""
    return subject.origin != COLUMN or subject.merged_into is not None


def spelling_key(name: str) -> str:
    """The form in which spellings are compared: `One Plus` is `oneplus`."""
    return "".join(name.split()).casefold()
