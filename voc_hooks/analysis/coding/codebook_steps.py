"""The steps that keep workers on one codebook: a draft first, and a merge and a second look."""

import re

from voc_hooks.analysis.bill import draft_tokens
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import prepare_merge, prepare_subject_merge
from voc_hooks.analysis.coding.noise import says_something
from voc_hooks.analysis.coding.notation import Merge
from voc_hooks.analysis.coding.subjects import without_sign
from voc_hooks.analysis.coding.submitted_names import SubmittedNames
from voc_hooks.analysis.counting import counting
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import (
    DRAFT_CHARACTERS,
    Extract,
    add_extracts,
    outdate_waiting_packs,
    remove_extracts,
)
from voc_hooks.store.draws import Drawn, Draws
from voc_hooks.store.records import Selection
from voc_hooks.store.subjects import Subject
from voc_hooks.store.task_rows import (
    DRAFT,
    MERGE,
    MODEL,
    OTHER,
    PENDING,
    SECOND_LOOK,
    SKIPPED,
    USER,
    Theme,
    Unit,
)
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import reported_until
from voc_hooks.vocabulary import reserved_name
from voc_hooks.wording import clip

_CANDIDATES = 3_000
_LEAST_TEXTS = 8
_TOKENS_OF_A_REF = 3
_EXAMPLES = 3


def add_draft(task: ActiveTask) -> Unit | None:
    """Add the unit from which a worker drafts the codebook. With too few words, there is none."""
    waiting = task.store.open_extract(DRAFT)
    if waiting:
        return waiting
    candidates = _draft_candidates(task)
    room = draft_tokens(task.material.page_tokens())  # A unit's own tokens count its pictures too.
    chosen = []
    for text in sorted(candidates, key=says_something, reverse=True):
        room -= text_tokens(text, UNKNOWN) + _TOKENS_OF_A_REF
        if room < 0:
            break
        chosen.append(candidates[text])
    if len(chosen) < _LEAST_TEXTS:
        return None
    return add_extracts(task, Extract(DRAFT, [task.say("codebook.draft")]), chosen)[0]


def draw_draft_again(task: ActiveTask) -> None:
    """Choose the texts of a draft anew, if nobody has begun it, since the records have changed."""
    waiting = task.store.open_extract(DRAFT)
    if waiting and waiting.status == PENDING:
        remove_extracts(task, [waiting])
        add_draft(task)


def add_merge(task: ActiveTask, worker_tokens: int) -> None:
    """Add the unit that merges the workers' proposals, unless one worker made them all."""
    themes = Themes(task)
    took_several_workers = sum(unit.tokens for unit in task.store.units()) > worker_tokens
    new_themes = _new_themes(task, themes)
    is_by_one_worker = not took_several_workers and new_themes == themes.current()
    intro = []
    if new_themes and len(themes.current()) > 1 and not is_by_one_worker:
        intro += [task.say("codebook.merge"), *_proposal_lines(task, new_themes)]
    new_subjects = _new_subjects(task, themes)
    subjects = themes.subjects.current()
    are_by_one_worker = is_by_one_worker and new_subjects == subjects
    if new_subjects and len(subjects) > 1 and not are_by_one_worker:
        intro += [task.say("subjects.merge"), *_subject_proposal_lines(task, new_subjects)]
    if intro:
        add_extracts(task, Extract(MERGE, [*intro, task.say("codebook.no_merge")]), [])


def take_themes(task: ActiveTask, unit: Unit, given: SubmittedNames) -> list[str]:
    """Store what a draft or a merge has decided, and return warnings.

    After a merge, it adds the unit that takes a second look for the accepted themes.
    """
    themes = Themes(task)
    proposed = {theme.name for theme in _new_themes(task, themes)}
    for entry in given.new_themes.values():
        known = themes.named(entry.theme)
        is_drafted = known is None and unit.kind == DRAFT
        is_redefined_proposal = known is not None and known.name in proposed
        if is_drafted or is_redefined_proposal:
            themes.define(entry.theme, entry.definition, entry.code, entry.group)
    warnings = []
    _take_subjects(task, themes, given)
    for merge in given.merges:
        try:
            if themes.means_a_subject(merge.names.partition(" ")[0]):
                _merge_subjects(task, themes, merge)
            else:
                _merge(task, themes, merge, proposed)
        except VocError as error:
            warnings.append(error.message(task.language))
    for subject in themes.subjects.proposals():
        themes.subjects.define(subject.name)
    # Every proposal that was not merged away is accepted, which defining it again does.
    proposed.update(theme.name for theme in _new_themes(task, themes))
    for theme in themes.proposals():
        themes.define(theme.name)
    accepted = [theme for theme in themes.current() if theme.name in proposed]
    if unit.kind == MERGE and accepted:
        _add_second_look(task, themes, accepted)
    return warnings


def clear_away(task: ActiveTask, unit: Unit) -> None:
    """Remove a finished unit of these steps. They leave only themes and labels."""
    if unit.kind in (DRAFT, MERGE, SECOND_LOOK):
        remove_extracts(task, [unit])


def _new_themes(task: ActiveTask, themes: Themes) -> list[Theme]:
    """The proposals that may be merged away. Those of an earlier wave have been reported."""
    reported = reported_until(task)
    if not reported:
        return themes.proposals()
    return [theme for theme in themes.proposals() if theme.asked_from > reported]


def _new_subjects(task: ActiveTask, themes: Themes) -> list[Subject]:
    """As `_new_themes`, for subjects."""
    reported = reported_until(task)
    if not reported:
        return themes.subjects.proposals()
    return [subject for subject in themes.subjects.proposals() if subject.defined_at > reported]


def _draft_candidates(task: ActiveTask) -> dict[str, Drawn]:
    """Records from each unit in turn, by the start of their text, which comes only once."""
    candidates: dict[str, Drawn] = {}
    with counting(task):
        for record in Draws(task.material).spread(task.store.unit_ids(SKIPPED), _CANDIDATES):
            text = task.material.text(record.unit, record.ref) or ""
            candidates.setdefault(clip(text, DRAFT_CHARACTERS), record)
    return candidates


def _merge(task: ActiveTask, themes: Themes, merge: Merge, proposed: set[str]) -> None:
    """Merge proposals away. The rest of the codebook is settled, by the user or the draft."""
    names = _merged_names(themes, merge.names)
    if merge.into.definition:
        target = themes.resolve(merge.into.theme)
    else:
        target = themes.current_name(themes.require(merge.into.theme))
    settled = [name for name in names if name not in proposed]
    if settled and not themes.named(target):
        target = settled[0]
    sources = [name for name in names if name in proposed and name != target]
    if not sources:
        return
    definition = merge.into.definition
    known = themes.named(target)
    if known and known.origin == USER:
        definition = known.definition
    prepare_merge(task, themes, {target, *sources})
    themes.merge(sources, target, definition)


def _take_subjects(task: ActiveTask, themes: Themes, given: SubmittedNames) -> None:
    """Add the subjects of a draft. One that is known only gains aliases."""
    subjects = themes.subjects
    for entry in given.new_subjects:
        known = subjects.named(entry.subject)
        if known is None:
            subjects.define(entry.subject, entry.aliases, entry.code)
        else:
            subjects.add_aliases(known, entry.aliases)
        if entry.own:
            subjects.suggest_as_own(entry.subject)
    if given.new_subjects:
        outdate_waiting_packs(task)


def _merge_subjects(task: ActiveTask, themes: Themes, merge: Merge) -> None:
    """Merge proposed subjects away. The others are settled, by the user, a column or the draft."""
    subjects = themes.subjects
    separator = r"[@＠]" if re.search(r"[@＠]", merge.names) else r"[\s,，]+"
    names = [name.strip(" ,，") for name in re.split(separator, merge.names)]
    named = [subjects.require(name) for name in names if name]
    proposed = _new_subjects(task, themes)
    sources = [subject.name for subject in named if subject in proposed]
    into = without_sign(merge.into.code or merge.into.theme)
    if reserved_name(into):
        into = OTHER
    if sources:
        prepare_subject_merge(task, themes, {subjects.current_name(into), *sources})
        subjects.merge(sources, into)


def _subject_proposal_lines(task: ActiveTask, proposals: list[Subject]) -> list[str]:
    """Each proposed subject with its count and its most liked record."""
    lines = []
    with counting(task) as store:
        for subject in proposals:
            own = Selection().where("subject", subject.name)
            examples = [clip(record.text, 40) for record in store.records(own, "likes", 1)]
            lines.append(f"@{subject.name} ({store.size(own)}): {''.join(examples)}")
    return lines


def _merged_names(themes: Themes, given: str) -> list[str]:
    """The themes before a merge's arrow: one name with spaces in it, or several names or codes."""
    whole = themes.named(themes.spelling(given))
    if whole:
        return [whole.name]
    return [themes.require(name) for name in given.replace(",", " ").split()]


def _proposal_lines(task: ActiveTask, proposals: list[Theme]) -> list[str]:
    """Each proposal with its count and its most liked records."""
    lines = []
    with counting(task) as store:
        for theme in proposals:
            own = Selection().where("theme", theme.name)
            examples = [clip(record.text, 60) for record in store.records(own, "likes", _EXAMPLES)]
            lines.append(f"{theme.code}|{theme.name} ({store.size(own)}): {' / '.join(examples)}")
    return lines


def _add_second_look(task: ActiveTask, themes: Themes, added: list[Theme]) -> None:
    """Have the records that the model left in `other` read again, for the themes that came late."""
    with counting(task) as store:
        left = store.records(Selection().where("theme", OTHER).where("by", MODEL))
        records = [Drawn(record.id, record.unit, record.ref) for record in left if record.id]
    if records:
        intro = [task.say("codebook.only_these"), *themes.lines(added)]
        names = [theme.name for theme in added]
        add_extracts(task, Extract(SECOND_LOOK, intro, [OTHER], names), records)
