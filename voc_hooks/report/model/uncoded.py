"""Say how many records have no label, and why. Every such sentence starts from the same total."""

from voc_hooks.report.basis.totals import UNCODED
from voc_hooks.report.model.contents import Contents
from voc_hooks.store.task_rows import DEFERRED, SKIPPED


def uncoded_notice(contents: Contents) -> str:
    """Say that the counts may grow, or nothing where no record waits to be coded."""
    totals = contents.totals
    say = contents.words.say
    if not totals.awaiting:
        return ""
    if not totals.themes:
        return say("notice_no_themes", count=totals.uncoded)
    if totals.awaiting == totals.uncoded:
        return say("notice_uncoded", count=totals.uncoded)
    return say("notice_some_uncoded", count=totals.awaiting, of=totals.uncoded)


def uncoded_gap(contents: Contents) -> str:
    """Give the total of uncoded records, and then its parts, which add up to it."""
    totals = contents.totals
    say = contents.words.say
    by_unit = totals.sizes_by_unit(UNCODED)
    skipped = sum(size for unit, size in by_unit.items() if unit.status == SKIPPED)
    deferred = sum(size for unit, size in by_unit.items() if unit.status == DEFERRED)
    sample = contents.words.trust.sample
    drawn = min(sample.uncoded, deferred) if sample else 0
    parts = {
        "waiting": totals.awaiting,
        "drawn": drawn,
        "outside": deferred - drawn,
        "skipped": skipped,
    }
    if totals.awaiting == totals.uncoded:
        return say("gaps.uncoded", count=totals.uncoded)
    reasons = [say(f"gaps.uncoded_{why}", count=count) for why, count in parts.items() if count]
    return say("gaps.uncoded_why", count=totals.uncoded, why=say("shares.comma").join(reasons))
