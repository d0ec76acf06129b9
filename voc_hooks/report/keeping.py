"""Decide whether the report on disk is worth keeping, now that another is about to replace it."""

import json
import time
from dataclasses import asdict, dataclass
from difflib import SequenceMatcher

from voc_hooks.material.digests import digest
from voc_hooks.report.basis.share_words import share_text
from voc_hooks.report.model.report import Report
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.waves import stored_waves
from voc_hooks.to_json import to_json

_LISTING = "lastReport"
# Within this time, a report that says much the same of the same records is only a correction.
_AMENDING_SECONDS = 3_600
_MUCH_THE_SAME = 0.6


@dataclass(frozen=True)
class Edition:
    """What is remembered of the report that was written last."""

    date: str
    at: int  # When it first said what it says, in seconds.
    answer: str  # It is empty in a report without conclusions.
    records: int
    mark: str  # Of its conclusions and its figures.


def edition_of(task: ActiveTask, report: Report) -> Edition:
    conclusions = json.loads(task.store.listing("conclusions", "null")) or {}
    sizes = [(theme.name, theme.size.figure.count) for theme in report.themes]
    content = [conclusions, report.totals.by_public_name(), sizes]
    for theme in report.themes:
        if theme.size.figure.is_corrected:  # A review may move a share, and leave its count.
            content.append(share_text(theme.size.figure))
    return Edition(
        date=report.date,
        at=int(time.time()),
        answer=conclusions.get("answer", ""),
        records=report.totals.records,
        mark=digest(json.dumps(content, sort_keys=True)),
    )


def last_edition(task: ActiveTask) -> Edition | None:
    stored = json.loads(task.store.listing(_LISTING, "null"))
    if not stored:
        return None
    return Edition(**{name: stored[name] for name in Edition.__annotations__})


def remember(task: ActiveTask, edition: Edition) -> None:
    """Call it within the task's transaction. A report that is only written again keeps its date."""
    last = last_edition(task)
    if last is None or last.mark != edition.mark:
        task.store.set_listing(_LISTING, to_json(asdict(edition)))


def is_worth_keeping(task: ActiveTask, new: Edition) -> bool:
    last = last_edition(task)
    if last is None:
        # A release noted nothing of its reports. Its task has a closed wave if it had conclusions.
        return any(wave.is_closed for wave in stored_waves(task))
    if not last.answer or last.mark == new.mark:
        return False
    return not _is_amendment(last, new)


def _is_amendment(last: Edition, new: Edition) -> bool:
    if last.records != new.records or new.at - last.at > _AMENDING_SECONDS:
        return False
    return SequenceMatcher(None, last.answer, new.answer, autojunk=False).ratio() >= _MUCH_THE_SAME
