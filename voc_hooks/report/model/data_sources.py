"""What a report's data is, where it came from and when it was written, in sentences."""

from collections.abc import Iterator

from voc_hooks.report.basis.month_words import months_text
from voc_hooks.report.basis.totals import EVERY_VOICE
from voc_hooks.report.model.contents import Contents
from voc_hooks.report.model.gaps import file_names
from voc_hooks.report.model.sample import described_period

_MOST_NAMED_FILES = 4
_MOST_NAMES = 10


def data_sentences(contents: Contents) -> Iterator[str]:
    say = contents.words.say
    fields = contents.segment_fields.by_field
    yield _origin(contents)
    keywords = [contents.words.text(unit.keyword) for unit in contents.totals.units if unit.keyword]
    if keywords:
        yield say("method.keywords", names=_quoted(contents, keywords))
    if "question" in fields:
        yield say("method.questions", count=len(fields["question"].sizes))
    if "rating" in fields:
        rated = sum(fields["rating"].sizes.values())
        if rated == contents.totals.grand.records:
            yield say("method.all_rated")
        else:
            yield say("method.ratings", count=rated)
        numbers = [value for value in fields["rating"].sizes if isinstance(value, int | float)]
        if len(numbers) > 1:
            yield say("method.scale", low=f"{min(numbers):g}", high=f"{max(numbers):g}")
    period = described_period(contents)
    if period:
        yield say("method.period", months=months_text(period.first[:7], period.last[:7], say))
    if "wave" in fields:
        waves = list(fields["wave"].labels.values())
        yield say("method.waves", count=len(waves), names=_quoted(contents, waves))


def _origin(contents: Contents) -> str:
    """Count the records and their notes or files. A few files are named, by any aliases."""
    totals = contents.totals
    say = contents.words.say
    records = totals.grand.records
    if totals.has_notes:
        notes = sum(unit.is_note for unit in totals.units)
        return say("method.from_notes", records=records, count=notes)
    paths = sorted(str(path) for (path,) in totals.store.sizes(EVERY_VOICE, "file"))
    if not paths:
        return say("method.no_records")
    if len(paths) > _MOST_NAMED_FILES:
        return say("method.from_files", records=records, count=len(paths))
    names = _quoted(contents, file_names(contents.words, paths))
    return say("method.from_named_files", records=records, count=len(paths), names=names)


def _quoted(contents: Contents, names: list[str]) -> str:
    say = contents.words.say
    quoted = [say("titled", title=name) for name in dict.fromkeys(names)]
    listed = say("method.between_names").join(quoted[:_MOST_NAMES])
    if len(quoted) > _MOST_NAMES:
        return say("and_more", names=listed, count=len(quoted) - _MOST_NAMES)
    return listed
