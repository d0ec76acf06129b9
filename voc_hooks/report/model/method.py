"""How a report was made, in sentences."""

import json
from collections.abc import Iterator

from voc_hooks.analysis.figures.chance import LEAST_RECORDS
from voc_hooks.report.basis import facet_lines
from voc_hooks.report.model import review_lines
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.gaps import file_names, spam_by_query
from voc_hooks.report.model.uncoded import uncoded_notice
from voc_hooks.task.confirmed import confirmed_layouts
from voc_hooks.wording import listing


def brief_method(contents: Contents) -> list[str]:
    """Say in a few sentences what was counted, by whom, and how far it holds."""
    totals = contents.totals
    say = contents.words.say
    base = totals.base.count
    lines = []
    if totals.has_repeat_writers:
        lines.append(say("brief_base_people", records=base.records, people=base.people))
    elif base.records:
        lines.append(say("brief_base", records=base.records))
    lines.append(contents.words.trust.sample_line())
    lines.append(uncoded_notice(contents))
    lines.append(review_lines.notice(contents))
    lines.append(say("brief_code"))
    if contents.differences.trends or contents.differences.segments:
        lines.append(say("brief_chance"))
    lines.append(say("method_limits"))
    return [line for line in lines if line]


def method(contents: Contents) -> Iterator[str]:
    """Say how the report was made."""
    totals = contents.totals
    say = contents.words.say
    yield from contents.words.trust.method()
    yield from review_lines.method(contents)
    yield from facet_lines.method_lines(contents.task, totals.store, contents.words)
    yield from _unconfirmed_readings(contents)
    yield say("method_counting")
    trust = contents.words.trust
    yield from filter(None, (trust.much_noise(), trust.much_other()))
    aside = sum(spam_by_query(contents).values())
    if aside:
        yield say("spam.method", count=aside)
    if not totals.knows_people:
        yield say("method_no_people")
    elif totals.unidentified:
        yield say("method_some_people", count=totals.unidentified)
    else:
        yield say("method_people")
    yield say("method_quotes")
    yield say("method_privacy")
    yield say("method_limits")
    differences = contents.differences
    if totals.themes and len(contents.shares.months) < 2:
        yield say("page.method_no_months")
    if differences.trends or differences.segments:
        yield say("page.method_chance")
    yield from _not_compared(contents)


def _unconfirmed_readings(contents: Contents) -> Iterator[str]:
    """Name the files that have a table whose reading is only the plugin's guess."""
    confirmed = confirmed_layouts(contents.task)
    paths = []
    for file in json.loads(contents.task.store.listing("manifest")):
        layouts = {table.get("layout") for table in file.get("tables", ())}
        if layouts - confirmed and file["disposition"] not in ("duplicate", "skipped"):
            paths.append(file["path"])
    if paths:
        names = list(dict.fromkeys(file_names(contents.words, paths)))
        yield contents.words.say(
            "method_unconfirmed", tables=listing(names, room=200, say=contents.words.say)
        )


def _not_compared(contents: Contents) -> Iterator[str]:
    """Name the fields that were not compared, where there are records enough to compare any."""
    totals = contents.totals
    if totals.themes and totals.base.count.records >= 2 * LEAST_RECORDS:
        yield from contents.shares.compared.left_out.sentences(contents.words.say)
