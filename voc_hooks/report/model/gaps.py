"""What a report owns up to: how it was made, and what it does not cover."""

import json
from collections.abc import Iterator
from typing import Any

from voc_hooks.budget.causes import NO_IMAGES
from voc_hooks.report.basis.corpus import ReadUnit
from voc_hooks.report.basis.phrasing import Phrasing
from voc_hooks.report.basis.totals import Totals
from voc_hooks.store.task_rows import COMPLETED, IN_PROGRESS, PENDING, SKIPPED, STALE, Failure
from voc_hooks.task.active import ActiveTask
from voc_hooks.task.losses import gone_material
from voc_hooks.wording import listing, percent

Json = dict[str, Any]

_MAX_LINES = 20


def notices(
    task: ActiveTask, totals: Totals, words: Phrasing, *, has_conclusions: bool
) -> Iterator[str]:
    """These stand at the top."""
    (done, total), stale = task.progress(), task.store.count_units(STALE)
    if gone := gone_material(task, words.path):
        yield gone
    if task.upcoming():
        yield words.say("notice_unfinished", done=done, total=total)
    if stale:
        yield words.say("notice_stale", count=stale)
    if totals.awaiting:
        yield words.say(
            "notice_uncoded" if totals.themes else "notice_no_themes", count=totals.awaiting
        )
    yield from words.trust.notices()
    if not (has_conclusions and task.row.is_concluded):
        yield words.say("notice_old_conclusions" if has_conclusions else "notice_no_conclusions")


def method(totals: Totals, words: Phrasing) -> list[str]:
    people = words.say("method_people" if totals.knows_people else "method_no_people")
    if totals.knows_people and totals.unidentified:
        people = words.say("method_some_people", count=totals.unidentified)
    rest = map(words.say, ("method_quotes", "method_privacy", "method_limits"))
    return [*words.trust.method(), words.say("method_counting"), people, *rest]


def gaps(task: ActiveTask, totals: Totals, words: Phrasing) -> list[str]:
    manifest = json.loads(task.store.listing("manifest"))
    lines = [*_not_collected(totals, words), *_not_seen(manifest, totals, words)]
    lines += _bounded(words, [line for unit in totals.units for line in _unread(unit, words)])
    failures = {failure.unit_id: failure for failure in task.store.failed_units()}
    lines += _bounded(
        words,
        [
            _failed(task, unit, failures[unit.id], words)
            for unit in totals.units
            if unit.id in failures
        ],
    )
    groups = {
        "unrecorded": [
            unit
            for unit in totals.units
            if unit.status == COMPLETED and "unrecorded" in unit.unread
        ],
        "unfinished": [unit for unit in totals.units if unit.status in (PENDING, IN_PROGRESS)],
        "stale": [unit for unit in totals.units if unit.status == STALE],
        "skipped": [
            unit for unit in totals.units if unit.status == SKIPPED and unit.id not in failures
        ],
    }
    for name, units in groups.items():
        if units:
            names = listing(
                [_called(unit, words) for unit in units[:_MAX_LINES]], len(units), room=300
            )
            lines.append(words.say(f"gap_{name}", count=len(units), units=names))
    if totals.awaiting:
        lines.append(words.say("gap_uncoded", count=totals.awaiting))
    cited = (each for unit in totals.units for each in unit.citations)
    if unchecked := {(each.unit, each.found.words) for each in cited if not each.found.is_checked}:
        lines.append(words.say("gap_unchecked", count=len(unchecked)))
    lines += _bounded(words, list(_left_out(task, manifest, words)))
    return [*_rows(task, words), *(lines or ([] if totals.uncoded else [words.say("gap_none")]))]


def _rows(task: ActiveTask, words: Phrasing) -> Iterator[str]:
    """What became of the rows of the export."""
    if (rows := (json.loads(task.store.listing("accounts")) or {}).get("rows")) and rows["total"]:
        fates = ("repeated", "wordless", "reference", "unassigned", "unreadable")
        parts = (
            words.say(f"gap_rows_{fate}", count=rows[fate]) for fate in fates if rows.get(fate)
        )
        yield " ".join([words.say("gap_rows", count=rows["total"]), *parts])


def _not_collected(totals: Totals, words: Phrasing) -> Iterator[str]:
    sizes = [
        (unit.about["declared"], unit.about["collected"])
        for unit in totals.units
        if unit.about.get("declared")
    ]
    declared, missing = (
        sum(said for said, _ in sizes),
        [said - found for said, found in sizes if said > found],
    )
    if missing:
        figures = {
            "declared": declared,
            "collected": declared - sum(missing),
            "missing": sum(missing),
        }
        yield words.say(
            "gap_declared", share=percent(sum(missing), declared), count=len(missing), **figures
        )
    if replies := totals.store.missing_replies():
        yield words.say("gap_replies", count=replies)


def _not_seen(manifest: list[Json], totals: Totals, words: Phrasing) -> Iterator[str]:
    pictures = {unit: len(unit.about.get("pictures", ())) for unit in totals.units}
    unseen = sum(
        len(unit.unread.get("images", ())) if unit.status in (COMPLETED, STALE) else count
        for unit, count in pictures.items()
    )
    if unseen:
        yield words.say("gap_pictures", count=unseen, of=max(unseen, sum(pictures.values())))
    if videos := [words.path(file["path"]) for file in manifest if _is_video(file)]:
        yield words.say("gap_videos", count=len(videos), names=listing(videos, room=200))
    if bare := sum(bool(unit.about.get("title")) and not count for unit, count in pictures.items()):
        yield words.say("gap_no_pictures", count=bare)
    if comments := totals.store.comments_with_pictures():
        yield words.say("gap_comment_pictures", count=comments)


def _is_video(file: Json) -> bool:
    return file.get("type") == "video" and file.get("disposition") == "skipped"


def _called(unit: ReadUnit, words: Phrasing) -> str:
    name = words.name(unit)
    return name if name == words.ids[unit] else words.say("titled", title=name)


def _unread(unit: ReadUnit, words: Phrasing) -> Iterator[str]:
    pages = [words.say("pages", pages=unit.unread["pages"])] if "pages" in unit.unread else []
    images, files = (
        [words.path(path).rpartition("/")[2] for path in unit.unread.get(name, ())]
        for name in ("images", "files")
    )
    if unit.unread.get("cause") == NO_IMAGES:
        yield words.say("gap_unseen", unit=_called(unit, words), names=listing(images, room=200))
        images = []
    if names := [*pages, *images, *files]:
        yield words.say("gap_unread", unit=_called(unit, words), names=listing(names, room=200))


def _failed(task: ActiveTask, unit: ReadUnit, failure: Failure, words: Phrasing) -> str:
    why = task.say(f"gateway.cause_{failure.cause}") + (
        f": {words.text(failure.words)}" if failure.words else ""
    )
    return words.say("gap_failed", unit=_called(unit, words), why=why)


def _left_out(task: ActiveTask, manifest: list[Json], words: Phrasing) -> Iterator[str]:
    junk = task.say("accounts.junk")
    for file in (file for file in manifest if not _is_video(file)):
        if (disposition := file.get("disposition")) in ("unreadable", "skipped") and file.get(
            "reason"
        ) != junk:
            yield words.say(
                f"gap_file_{disposition}",
                file=words.path(file["path"]),
                reason=words.text(file["reason"]),
            )
    for entry in json.loads(task.store.listing("unassigned")):
        if entry["reason"] == task.say("accounts.nothing_new"):
            continue
        part = entry.get("rows") or entry.get("paragraphs")
        place = words.path(entry["file"]) + (
            f" ({listing(part.split(','), room=60)})" if part else ""
        )
        yield words.say("gap_unassigned", file=place, reason=words.text(entry["reason"]))


def _bounded(words: Phrasing, lines: list[str]) -> list[str]:
    more = len(lines) - _MAX_LINES
    return lines[:_MAX_LINES] + ([words.say("gap_more", count=more)] if more > 0 else [])
