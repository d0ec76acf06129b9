"""How a report was made, in sentences."""

import json
from collections.abc import Iterator
from dataclasses import dataclass

from voc_hooks.analysis.figures.chance import LEAST_RECORDS
from voc_hooks.report.basis import facet_lines
from voc_hooks.report.model import review_lines
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.data_sources import data_sentences
from voc_hooks.report.model.gaps import file_names, spam_by_query
from voc_hooks.report.model.uncoded import uncoded_notice
from voc_hooks.task.confirmed import confirmed_layouts
from voc_hooks.wording import listing


@dataclass(frozen=True)
class MethodTopic:
    title: str
    sentences: list[str]


def brief_method(contents: Contents) -> list[str]:
    """Say in a few sentences what was counted, by whom, and how far it holds."""
    totals = contents.totals
    say = contents.words.say
    base = totals.base.count
    lines = [say("word.between_sentences").join(data_sentences(contents))]
    if totals.has_repeat_writers:
        lines.append(say("method.brief_base_people", records=base.records, people=base.people))
    elif 0 < base.records < totals.grand.records:
        lines.append(say("method.brief_base", records=base.records))
    lines.append(contents.words.trust.sample_line())
    lines.append(uncoded_notice(contents))
    lines.append(review_lines.notice(contents))
    lines.append(say("method.brief_code"))
    if contents.differences.trends or contents.differences.segments:
        lines.append(say("method.brief_chance"))
    lines.append(say("method.limits"))
    return [line for line in lines if line]


def method_topics(contents: Contents) -> list[MethodTopic]:
    """Say how the report was made, in a paragraph for each topic that applies."""
    by_topic = {
        "data": [*data_sentences(contents), *_unconfirmed_readings(contents)],
        "coding": list(_coding(contents)),
        "counting": list(_counting(contents)),
        "comparing": list(_comparing(contents)),
        "quotes": list(_quoting(contents)),
        "privacy": [contents.words.say("method.privacy")],
    }
    return [
        MethodTopic(contents.words.say(f"method.topic_{topic}"), sentences)
        for topic, sentences in by_topic.items()
        if sentences
    ]


def as_paragraphs(contents: Contents, topics: list[MethodTopic]) -> list[str]:
    """Make one text of each topic, which starts with its title."""
    say = contents.words.say
    space = say("word.between_sentences")
    return [say("word.label", label=each.title) + space.join(each.sentences) for each in topics]


def _coding(contents: Contents) -> Iterator[str]:
    trust = contents.words.trust
    yield from trust.method()
    yield from review_lines.method(contents)
    yield from facet_lines.method_lines(contents.task, contents.totals.store, contents.words)
    yield from filter(None, (trust.much_noise(), trust.much_other()))


def _counting(contents: Contents) -> Iterator[str]:
    totals = contents.totals
    say = contents.words.say
    yield say("method.counting")
    if totals.grand.authors or totals.has_notes:
        yield say("method.authors")
    aside = sum(spam_by_query(contents).values())
    if aside:
        yield say("spam.method", count=aside)
    if not totals.knows_people:
        yield say("method.no_people")
    elif totals.unidentified:
        yield say("method.some_people", count=totals.unidentified)
    else:
        yield say("method.people")
    yield say("method.numbers")


def _comparing(contents: Contents) -> Iterator[str]:
    say = contents.words.say
    differences = contents.differences
    if differences.trends or differences.segments:
        yield say("page.method_chance")
    if contents.totals.themes and len(contents.shares.months) < 2:
        yield say("page.method_no_months")
    yield from _not_compared(contents)


def _quoting(contents: Contents) -> Iterator[str]:
    yield contents.words.say("method.quotes")
    if any(unit.picture_count for unit in contents.totals.units):
        yield contents.words.say("method.pictures")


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
            "method.unconfirmed", tables=listing(names, room=200, say=contents.words.say)
        )


def _not_compared(contents: Contents) -> Iterator[str]:
    """Name the fields that were not compared, where there are records enough to compare any."""
    totals = contents.totals
    if totals.themes and totals.base.count.records >= 2 * LEAST_RECORDS:
        yield from contents.shares.compared.left_out.sentences(contents.words.say)
