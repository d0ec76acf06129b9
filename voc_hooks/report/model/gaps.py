"""What a report does not cover, in sentences."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from voc_hooks.budget.causes import NO_IMAGES
from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import BASE
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.uncoded import uncoded_gap
from voc_hooks.store.material import SPAM
from voc_hooks.store.records import Selection
from voc_hooks.store.task_rows import COMPLETED, IN_PROGRESS, PENDING, SKIPPED, STALE
from voc_hooks.task import spam
from voc_hooks.wording import listing, percent

_MOST_LINES = 20
_MOST_CAUSES = 5
_FATES_OF_ROWS = ("repeated", "wordless", "dropped", "reference", "unassigned", "unreadable")


def gaps(contents: Contents) -> list[str]:
    """Account for the export's rows, and for all that was not collected, read or coded."""
    words = contents.words
    files = json.loads(contents.task.store.listing("manifest"))
    videos = [file for file in files if _is_video(file)]
    others = [file for file in files if not _is_video(file)]
    lines = [
        *_bounded(words, _set_aside(contents)),
        *_gone(contents),
        *_not_collected(contents),
        *_not_seen(contents, videos),
        *_bounded(words, _unread(contents)),
        *_bounded(words, _failed(contents)),
        *_not_completed(contents),
        *_not_coded_or_checked(contents),
        *_dates_not_understood(contents, others),
        *_bounded(words, [*_files_left_out(contents, others), *_unassigned(contents)]),
    ]
    return [words.say("method.limits"), *_rows_of_the_export(contents), *lines]


def _rows_of_the_export(contents: Contents) -> Iterator[str]:
    """Say what became of the rows that gave no record, if there are any."""
    say = contents.words.say
    accounts = json.loads(contents.task.store.listing("accounts")) or {}
    rows = accounts.get("rows")
    if not rows or not any(rows.get(fate) for fate in _FATES_OF_ROWS):
        return
    sentences = [say("gaps.rows", count=rows["total"])]
    for fate in _FATES_OF_ROWS:
        if rows.get(fate):
            sentences.append(say(f"gaps.rows_{fate}", count=rows[fate]))
    yield say("word.between_sentences").join(sentences)


def _set_aside(contents: Contents) -> Iterator[str]:
    words = contents.words
    for query, count in spam_by_query(contents).items():
        if count:
            yield words.say("spam.gap", count=count, query=words.prose(query))


def spam_by_query(contents: Contents) -> dict[str, int]:
    """Count the records of today's material that each query has set aside."""
    return {
        query: contents.totals.store.size(Selection(voice=SPAM, ids=tuple(ids)))
        for query, ids in spam.by_query(contents.task).items()
    }


def _gone(contents: Contents) -> Iterator[str]:
    gone = json.loads(contents.task.store.listing("gone", "{}"))
    if gone:
        yield contents.words.say("gaps.gone", count=sum(gone.values()))


def _not_collected(contents: Contents) -> Iterator[str]:
    """Name the comments and replies that the platform declares and the export lacks."""
    say = contents.words.say
    units = contents.totals.units
    short = [unit for unit in units if unit.declared > unit.collected]
    if short:
        declared = sum(unit.declared for unit in units)
        missing = sum(unit.declared - unit.collected for unit in short)
        yield say(
            "gaps.declared",
            count=len(short),
            declared=declared,
            collected=declared - missing,
            missing=missing,
            share=percent(missing, declared),
        )
    replies = contents.totals.store.missing_replies()
    if replies:
        yield say("gaps.replies", count=replies)


def _not_seen(contents: Contents, videos: list[dict[str, Any]]) -> Iterator[str]:
    """Name the pictures and videos that no model looked at."""
    words = contents.words
    units = contents.totals.units
    unseen = sum(_unseen_pictures(unit) for unit in units)
    if unseen:
        pictures = sum(unit.picture_count for unit in units)
        yield words.say("gaps.pictures", count=unseen, of=max(unseen, pictures))
    if videos:
        names = [words.cited(video["path"]) for video in videos]
        yield words.say(
            "gaps.videos", count=len(names), names=listing(names, room=200, say=words.say)
        )
    without_pictures = [unit for unit in units if unit.title and not unit.picture_count]
    if without_pictures:
        yield words.say("gaps.no_pictures", count=len(without_pictures))
    comments = contents.totals.store.comments_with_pictures()
    if comments:
        yield words.say("gaps.comment_pictures", count=comments)


def _unseen_pictures(unit: ReadUnit) -> int:
    if unit.status in (COMPLETED, STALE):
        return len(unit.unread.get("images", ()))
    return unit.picture_count


def _unread(contents: Contents) -> Iterator[str]:
    """Name the pages, pictures and files that were unread when their unit was saved."""
    words = contents.words
    for unit in contents.totals.units:
        names = []
        if "pages" in unit.unread:
            names.append(words.say("gaps.some_text"))
        images = file_names(words, unit.unread.get("images", ()))
        if unit.unread.get("cause") == NO_IMAGES:
            listed = listing(images, room=200, say=words.say)
            yield words.say("gaps.unseen", unit=_called(unit, words), names=listed)
        else:
            names += images
        names += file_names(words, unit.unread.get("files", ()))
        if names:
            yield words.say(
                "gaps.unread",
                unit=_called(unit, words),
                names=listing(names, room=200, say=words.say),
            )


def _failed(contents: Contents) -> Iterator[str]:
    """Name the units that were given up."""
    failed = {failure.unit_id for failure in contents.task.store.failed_units()}
    for unit in contents.totals.units:
        if unit.id in failed:
            yield contents.words.say("gaps.failed", unit=_called(unit, contents.words))


def _not_completed(contents: Contents) -> Iterator[str]:
    """Give a line to each kind of unit that is not known to have been read in full."""
    words = contents.words
    failed = {failure.unit_id for failure in contents.task.store.failed_units()}
    kinds: dict[str, list[str]] = {"unrecorded": [], "unfinished": [], "stale": [], "skipped": []}
    for unit in contents.totals.units:
        if unit.status == COMPLETED and "unrecorded" in unit.unread:
            kinds["unrecorded"].append(unit.id)
        elif unit.status in (PENDING, IN_PROGRESS):
            kinds["unfinished"].append(unit.id)
        elif unit.status == STALE:
            kinds["stale"].append(unit.id)
        elif unit.status == SKIPPED and unit.id not in failed:
            kinds["skipped"].append(unit.id)
    for kind, ids in kinds.items():
        if kind == "unrecorded" and ids and not contents.totals.has_parts:
            # A client does not count batches of rows.
            records = sum(contents.totals.unit[each].voices for each in ids)
            yield words.say("gaps.unrecorded_records", count=records)
        elif ids:
            names = [_called(contents.totals.unit[each], words) for each in ids[:_MOST_LINES]]
            listed = listing(names, len(ids), room=150, say=words.say)
            yield words.say(f"gaps.{kind}", count=len(ids), units=listed)


def _not_coded_or_checked(contents: Contents) -> Iterator[str]:
    totals = contents.totals
    if totals.uncoded:
        yield uncoded_gap(contents)
    unchecked = set()
    for unit in totals.units:
        for citation in unit.citations:
            if not citation.found.is_checked:
                unchecked.add((unit, citation.found.words))
    if unchecked:
        yield contents.words.say("gaps.unchecked", count=len(unchecked))


def _dates_not_understood(contents: Contents, files: list[dict[str, Any]]) -> Iterator[str]:
    """Count the rows whose date could not be read, and the records that are in no month."""
    words = contents.words
    rows: Counter[str] = Counter()
    for file in files:
        if file["disposition"] in ("duplicate", "skipped"):
            continue
        for table in file.get("tables", ()):
            rows[file["path"]] += _unclear_dates(table)
    paths = [path for path, count in rows.items() if count]
    if paths:
        names = listing(list(dict.fromkeys(file_names(words, paths))), room=200, say=words.say)
        yield words.say("gaps.dates", count=rows.total(), files=names)
    by_month = contents.shares.counts_by(BASE, "month")
    if None in by_month and len(by_month) > 1:
        yield words.say("page.undated", count=by_month[None].records)


def _unclear_dates(table: dict[str, Any]) -> int:
    if table.get("kind") == "reference":
        return 0
    dates = [column["name"] for column in table.get("roles", ()) if column["role"] == "date"]
    return sum(
        cell["count"]
        for cell in table.get("unclearCells", ())
        if any(name.startswith(cell["column"].rstrip("…")) for name in dates)
    )


def _files_left_out(contents: Contents, files: list[dict[str, Any]]) -> Iterator[str]:
    words = contents.words
    for file in files:
        if _is_left_out(file, words):
            yield words.say(f"gaps.file_{file['disposition']}", file=words.cited(file["path"]))
        for kind, names in file.get("leftOut", {}).items():
            listed = words.text(listing(names, room=100, say=words.say))
            pieces = f"{words.cited(file['path'])} [{listed}]"
            yield words.say(f"gaps.{kind}", pieces=pieces)


def _is_left_out(file: dict[str, Any], words: Phrasing) -> bool:
    no_material = (words.say("accounts.junk"), words.say("export.is_own"))
    is_unread = file.get("disposition") in ("unreadable", "skipped")
    return is_unread and file.get("reason") not in no_material


def _unassigned(contents: Contents) -> Iterator[str]:
    """Name the rows and paragraphs that belong to no unit."""
    words = contents.words
    for entry in _unassigned_entries(contents):
        place = words.cited(entry["file"])
        for kind in ("rows", "paragraphs"):
            if entry.get(kind):
                numbers = listing(entry[kind].split(","), room=60, say=words.say)
                place = words.say(f"gaps.file_{kind}", file=place, numbers=numbers)
        yield words.say("gaps.unassigned", file=place)


def _unassigned_entries(contents: Contents) -> list[dict[str, Any]]:
    entries = json.loads(contents.task.store.listing("unassigned"))
    nothing_new = contents.words.say("accounts.nothing_new")
    return [entry for entry in entries if entry["reason"] != nothing_new]


def causes(contents: Contents) -> str:
    """Tell the analyst why material was left out. A cause often says what to do about it."""
    words = contents.words
    places: dict[str, list[str]] = defaultdict(list)
    for failure in contents.task.store.failed_units():
        why = words.say(f"gateway.cause_{failure.cause}")
        if failure.words:
            why += f": {failure.words}"
        places[why].append(failure.unit_id)
    for file in json.loads(contents.task.store.listing("manifest")):
        if _is_left_out(file, words) and not _is_video(file):
            places[file["reason"]].append(words.path(file["path"]))
    for entry in _unassigned_entries(contents):
        places[entry["reason"]].append(words.path(entry["file"]))
    if not places:
        return ""
    lines = [f"{listing(names, room=60)}: {why}" for why, names in places.items()]
    shown = _bounded(words, lines, _MOST_CAUSES)
    return words.prose("\n- ".join([words.say("advice_left_out"), *shown]))


def _is_video(file: dict[str, Any]) -> bool:
    return file.get("type") == "video" and file.get("disposition") == "skipped"


def file_names(words: Phrasing, paths: Iterable[str]) -> list[str]:
    return [words.cited(path).split("/")[-1] for path in paths]


def _called(unit: ReadUnit, words: Phrasing) -> str:
    return words.say("titled", title=words.name(unit))


def _bounded(words: Phrasing, lines: Iterable[str], most: int = _MOST_LINES) -> list[str]:
    """Keep the first lines, and say how many more there are."""
    listed = list(lines)
    more = len(listed) - most
    if more <= 0:
        return listed
    return [*listed[:most], words.say("gaps.more", count=more)]
