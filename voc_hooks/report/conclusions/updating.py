"""Update conclusions by `keep`, so that a model writes again only what has changed."""

import json

from voc_hooks.errors import VocError
from voc_hooks.report.conclusions.amending import topic
from voc_hooks.schema.conclusions import Conclusions, SavedConclusions
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import waves_of
from voc_hooks.wording import clip, listing

_OTHER_PARTS = ("terms", "questions", "tables")


def last_conclusions(task: ActiveTask) -> SavedConclusions:
    """The conclusions to update: those in force, or else those of the wave before."""
    stored = json.loads(task.store.listing("conclusions", "null"))
    waves = waves_of(task)
    if not stored and len(waves) > 1:
        stored = waves[-2].conclusions
    return SavedConclusions.model_validate(stored or {"findings": []})


def with_kept(given: Conclusions, earlier: Conclusions) -> Conclusions:
    """Write an update out in full, so that what it keeps is checked like what is new.

    The kept findings come last, and `keep` then has the theme of each.
    """
    if given.keep is None:
        return given
    known = {finding.theme.casefold(): finding.theme for finding in earlier.findings}
    for name in given.keep:
        if name.casefold() not in known:
            themes = listing(list(known.values()), room=300) or "-"
            raise VocError("digest.nothing_to_keep", theme=clip(name, 60), themes=themes)

    wanted = {name.casefold() for name in given.keep}
    rewritten = {topic(finding) for finding in given.findings}
    kept = [
        finding
        for finding in earlier.findings
        if finding.theme.casefold() in wanted and topic(finding) not in rewritten
    ]
    parts = {"findings": [*given.findings, *kept], "keep": [finding.theme for finding in kept]}
    for name in _OTHER_PARTS:
        if name not in given.model_fields_set:
            parts[name] = getattr(earlier, name)
    return given.model_copy(update=parts)
