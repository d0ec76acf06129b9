"""What must be known before the findings: the facts for the client, and advice for the analyst."""

from collections.abc import Iterator
from typing import NamedTuple

from voc_hooks.report.model import gaps, review_lines
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.uncoded import uncoded_notice
from voc_hooks.schema.conclusions import Conclusions
from voc_hooks.store.task_rows import STALE
from voc_hooks.task.losses import gone_material
from voc_hooks.wording import listing


class _Notice(NamedTuple):
    """One matter, as each reader is told of it. It is "" for a reader whom it does not concern."""

    client: str
    analyst: str


def for_client(contents: Contents, conclusions: Conclusions | None) -> list[str]:
    """Give the notices that stand in the files."""
    return [each.client for each in _notices(contents, conclusions) if each.client]


def for_analyst(contents: Contents, conclusions: Conclusions | None) -> list[str]:
    """Give the notices of the command's reply, which also say what to do."""
    return [each.analyst for each in _notices(contents, conclusions) if each.analyst]


def _notices(contents: Contents, conclusions: Conclusions | None) -> Iterator[_Notice]:
    yield _Notice("", gone_material(contents.task, contents.words.path) or "")
    yield from _of_progress(contents)
    yield from _of_coding(contents)
    yield from _of_themes(contents)
    yield _Notice(review_lines.notice(contents), review_lines.advice(contents))
    yield _Notice("", gaps.causes(contents))
    yield from _of_conclusions(contents, conclusions)


def _of_progress(contents: Contents) -> Iterator[_Notice]:
    task = contents.task
    say = contents.words.say
    if task.upcoming():
        done, total = task.progress()
        if done < total:
            yield _Notice(say("notice_partial"), say("advice_unfinished", done=done, total=total))
        else:
            yield _Notice(say("notice_revising"), say("advice_revising"))
    stale = task.store.count_units(STALE)
    if stale:
        yield _Notice("", say("advice_stale", count=stale))


def _of_coding(contents: Contents) -> Iterator[_Notice]:
    uncoded = uncoded_notice(contents)
    yield _Notice(uncoded, uncoded)
    sample = contents.words.trust.sample_line()
    yield _Notice(sample, sample)


def _of_themes(contents: Contents) -> Iterator[_Notice]:
    """Advise on the codebook. The client has these facts in the method and the cautions."""
    totals = contents.totals
    trust = contents.words.trust
    say = contents.words.say
    if trust.much_noise():
        yield _Notice("", say("trust.advice_noise", fact=trust.much_noise()))
    if trust.much_other():
        yield _Notice("", say("trust.advice_other", fact=trust.much_other()))
    broad = [contents.prose.name(theme.name) for theme in totals.themes if trust.is_broad(theme)]
    if broad:
        yield _Notice("", say("trust.advice_broad", themes=listing(broad)))


def _of_conclusions(contents: Contents, conclusions: Conclusions | None) -> Iterator[_Notice]:
    say = contents.words.say
    if conclusions is None:
        line = say("notice_no_conclusions")
        yield _Notice(line, line)
    elif not conclusions.answer:
        yield _Notice(say("notice_no_answer"), say("sources.no_answer"))
    elif not contents.task.row.is_concluded:
        line = say("notice_old_conclusions")
        yield _Notice(line, line)
