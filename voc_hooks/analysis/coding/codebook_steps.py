"""The steps that keep workers on one codebook: a draft before they start, and a merge and a second look after."""

from collections.abc import Iterator

from voc_hooks.analysis.bill import draft_tokens
from voc_hooks.analysis.coding.codebook import Themes
from voc_hooks.analysis.coding.corrections import prepare_merge
from voc_hooks.analysis.coding.noise import says_something
from voc_hooks.analysis.coding.notation import Merge
from voc_hooks.analysis.coding.submission import Submission
from voc_hooks.analysis.counting import counting
from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.errors import VocError
from voc_hooks.material.packs.extracts import (
    DRAFT_CHARACTERS,
    Extract,
    add_extracts,
    remove_extracts,
)
from voc_hooks.store.draws import Drawn, Draws
from voc_hooks.store.records import Selection
from voc_hooks.store.task_rows import DRAFT, MERGE, MODEL, OTHER, SECOND_LOOK, SKIPPED, USER, Unit
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_CANDIDATES = 3_000
_LEAST_TEXTS = 8
_TOKENS_OF_A_REF = 3
_EXAMPLES = 3


def add_draft(task: ActiveTask) -> Unit | None:
    """None where there are too few words to draft from."""
    if waiting := task.store.open_extract(DRAFT):
        return waiting
    with counting(task):
        drawn = Draws(task.material).spread(task.store.unit_ids(SKIPPED), _CANDIDATES)
        texts = {
            clip(task.material.text(each.unit, each.ref) or "", DRAFT_CHARACTERS): each
            for each in drawn[::-1]
        }
    # A unit's tokens count its pictures, and a page's do not.
    room, chosen = draft_tokens(task.material.page_tokens()), []
    for text, record in sorted(
        texts.items(), key=lambda each: (not says_something(each[0]), each[1].rank)
    ):
        if (room := room - text_tokens(text, UNKNOWN) - _TOKENS_OF_A_REF) < 0:
            break
        chosen.append(record)
    if len(chosen) < _LEAST_TEXTS:
        return None
    return add_extracts(task, Extract(DRAFT, [task.say("codebook.draft")]), chosen)[0]


def add_merge(task: ActiveTask, worker_tokens: int) -> None:
    """Where one worker came up with all the themes, there is nothing to merge."""
    themes = Themes(task)
    is_large = sum(unit.tokens for unit in task.store.units()) > worker_tokens
    if themes.proposals() and len(themes.current()) > 1 and (themes.is_settled() or is_large):
        add_extracts(
            task, Extract(MERGE, [task.say("codebook.merge"), *_proposals(task, themes)]), []
        )


def take_themes(task: ActiveTask, unit: Unit, given: Submission) -> list[str]:
    """What a draft or a merge has decided. Returns warnings."""
    themes, warnings = Themes(task), []
    proposed = {theme.name for theme in themes.proposals()}
    for entry in given.new_themes.values():
        known = themes.named(entry.theme)
        if known.name in proposed if known else unit.kind == DRAFT:
            themes.define(entry.theme, entry.definition, entry.code, entry.group)
    for merge in given.merges:
        try:
            _merge(task, themes, merge, proposed)
        except VocError as error:
            warnings.append(error.message(task.language))
    added = [
        theme for theme in themes.current() if theme.name in proposed or theme in themes.proposals()
    ]
    for theme in added:
        themes.define(theme.name)
    if unit.kind == MERGE and added:
        _add_second_look(task, themes, [theme.name for theme in added])
    return warnings


def clear_away(task: ActiveTask, unit: Unit) -> None:
    """These steps leave themes and labels, and no unit."""
    if unit.kind in (DRAFT, MERGE, SECOND_LOOK):
        remove_extracts(task, [unit])


def _merge(task: ActiveTask, themes: Themes, merge: Merge, proposed: set[str]) -> None:
    """Only proposals are merged away: the rest of the codebook is what the user or the draft has settled."""
    whole = themes.named(themes.spelling(merge.names))
    names = (
        [whole.name]
        if whole
        else [themes.require(name) for name in merge.names.replace(",", " ").split()]
    )
    into = merge.into
    target = (
        themes.resolve(into.theme)
        if into.definition
        else themes.current_name(themes.require(into.theme))
    )
    settled = [name for name in names if name not in proposed]
    target = settled[0] if settled and not themes.named(target) else target
    if sources := [name for name in names if name in proposed and name != target]:
        kept = themes.named(target)
        definition = kept.definition if kept and kept.origin == USER else into.definition
        prepare_merge(task, themes, {target, *sources})
        themes.merge(sources, target, definition)


def _proposals(task: ActiveTask, themes: Themes) -> Iterator[str]:
    with counting(task) as store:
        for theme in themes.proposals():
            own = Selection().where("theme", theme.name)
            examples = " / ".join(
                clip(record.text, 60) for record in store.records(own, "likes", _EXAMPLES)
            )
            yield f"{theme.code}|{theme.name} ({store.size(own)}): {examples}"


def _add_second_look(task: ActiveTask, themes: Themes, added: list[str]) -> None:
    with counting(task) as store:
        left = store.records(Selection().where("theme", OTHER).where("by", MODEL))
        records = [Drawn(record.id, record.unit, record.ref) for record in left if record.id]
    intro = [
        task.say("codebook.only_these"),
        *themes.lines([each for each in themes.current() if each.name in added]),
    ]
    if records:
        add_extracts(task, Extract(SECOND_LOOK, intro, [OTHER], added), records)
