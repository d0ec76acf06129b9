"""The digest as text. A model pays for every token of it, so it is terse."""

from collections.abc import Iterator
from functools import partial

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.material.line_breaks import parted
from voc_hooks.messages import say
from voc_hooks.redaction import redact
from voc_hooks.report.basis.share_words import Say, bare_share, compared_texts, share_with_making
from voc_hooks.report.basis.shortening import shortened
from voc_hooks.report.model.differences import Segment, Trend
from voc_hooks.report.model.digest import (
    QUOTE_WIDTH,
    Digest,
    DigestDetail,
    DigestOverview,
    DigestQuote,
    DigestTheme,
)
from voc_hooks.report.render import wave_lines
from voc_hooks.report.render.brand_lines import brand_lines
from voc_hooks.schema.conclusions import Conclusion
from voc_hooks.wording import clip, listing

_DETAIL_TOKENS = 1_000
_DEFINITION_WIDTH = 24
_CAUTION_LENGTH = 40
_SAVED_FINDING_WIDTH = 120


def digest_text(digest: Digest, *, with_totals: bool) -> str:
    """Write the stage that is open, or else all that the conclusions are drawn from."""
    stage = digest.open_stage()
    if stage:
        heading = say(digest.language, "digest.stage", number=stage.number, count=stage.count)
        return "\n".join([*digest.notes, heading, stage.text])
    overview = digest.overview()
    lines = list(digest.notes)
    if overview.is_by_record:
        lines.append(say(digest.language, "by_record.digest"))
    elif with_totals:
        lines.append(say(digest.language, "digest.totals", **overview.totals.by_public_name()))
    lines += _overview_lines(digest, overview)
    return "\n".join(lines)


def _overview_lines(digest: Digest, overview: DigestOverview) -> Iterator[str]:
    words = partial(say, digest.language)
    if overview.planted:
        yield words("digest.planted", count=overview.planted)
    if overview.thin:
        yield words("digest.thin", count=overview.thin)
    if overview.bursts:
        yield words("trends.digest_bursts")
        for burst in overview.bursts:
            quote = shortened(parted(burst.quote), QUOTE_WIDTH)
            yield words("trends.digest_burst", **vars(burst) | {"quote": quote})
    if overview.themes:
        if any(theme.figure.is_corrected for theme in overview.themes):
            yield words("shares.digest")
        yield words("digest.themes")
        yield from _theme_lines(overview, unchecked_suffix=words("report.picture_unchecked"))
    yield from brand_lines(digest.language, overview.brands)
    yield from overview.facets
    if overview.waves:
        yield from wave_lines.digest_lines(overview.waves, words)
    if overview.trends or overview.segments:
        yield words("digest.compared")
        yield from (_trend_line(trend, words) for trend in overview.trends)
        yield from (_segment_line(segment, words) for segment in overview.segments)
    if overview.uncompared_fields:
        yield words("trends.no_room", names=listing(overview.uncompared_fields, room=120))
    if overview.to_watch:
        yield words("trends.digest_watch")
        yield from (_trend_line(trend, words) for trend in overview.to_watch)
    yield from overview.drivers
    if digest.briefs:
        yield words(f"digest.{digest.briefs_are}")
        yield from digest.briefs
    if overview.themes:
        yield words("digest.conclude")
    else:
        yield words("digest.conclude_without_themes")
    if digest.saved_findings:
        yield words("digest.update")
        yield from map(_saved_finding_line, digest.saved_findings)


def _saved_finding_line(finding: Conclusion) -> str:
    """Say what a saved finding asserts, for the model to judge whether it still holds."""
    text = f"* {finding.theme}"
    narrowed_by = [each for each in (finding.stance, finding.subject, *finding.filters) if each]
    if narrowed_by:
        text += f" ({', '.join(narrowed_by)})"
    text += f": {finding.claim}"
    if finding.against:
        text += f" against: {finding.against}"
    return redact(shortened(text, _SAVED_FINDING_WIDTH))


def _theme_lines(overview: DigestOverview, unchecked_suffix: str) -> Iterator[str]:
    """Give each theme a line, with its details for as long as there is room for them."""
    room = _DETAIL_TOKENS
    for theme in overview.themes:
        stances = ", ".join(f"{name} {people}" for name, people in theme.people_by_stance.items())
        line = f"- {theme.name} ({stances or '0'})"
        if theme.figure.is_corrected:
            line += f" {bare_share(theme.figure)}"
        detail = ""
        if room > 0:
            # Details cost queries, so they are made one at a time, in the order of the themes.
            own_details = next(overview.details)
            detail = " ".join(_detail_parts(theme, own_details, unchecked_suffix))
        if detail:
            room -= text_tokens(detail, UNKNOWN)
            line += f" {detail}"
        yield line
    if overview.small_themes:
        yield "- " + "; ".join(f"{theme.name} {theme.people}" for theme in overview.small_themes)


def _detail_parts(theme: DigestTheme, detail: DigestDetail, unchecked_suffix: str) -> Iterator[str]:
    if detail.definition:
        yield shortened(detail.definition, _DEFINITION_WIDTH)
    for flag in detail.flags:
        yield f"[{flag}]"
    for caution in detail.cautions:
        yield f"[{clip(caution, _CAUTION_LENGTH)}]"
    for quote in detail.quotes:
        text = _quote_text(quote)
        if quote.subject:
            text = f"{quote.stance}@{quote.subject}:{text}"
        elif len(theme.people_by_stance) > 1:
            text = f"{quote.stance}:{text}"
        if not quote.words.is_checked:
            text += unchecked_suffix
        yield text


def _quote_text(quote: DigestQuote) -> str:
    text = parted(quote.words.text)
    if quote.is_guess:
        return f"≈“{text}”"
    if quote.words.before:  # Cutting off the end might leave only what leads up to the quote.
        return f"“{text}”"
    return f"“{shortened(text, QUOTE_WIDTH)}”"


def _trend_line(trend: Trend, words: Say) -> str:
    before, after = compared_texts(trend.before.figure, trend.after.figure, words)
    early = f"month=..{trend.before.last_month}"
    late = f"month={trend.after.first_month}.."
    return f"- {_subject(trend)}: {early} {before} → {late} {after}"


def _segment_line(segment: Segment, words: Say) -> str:
    share = share_with_making(segment.own.figure, words)
    # The model cites it by the name that a query takes, which for a column is its own.
    field = segment.own.figure.selection.conditions[-1].field
    name = field if isinstance(field, str) else segment.field
    group = f"{name}={segment.own.label}"
    whole = bare_share(segment.whole)
    return words("digest.segment", theme=_subject(segment), group=group, share=share, whole=whole)


def _subject(about: Trend | Segment) -> str:
    if about.stance:
        return f"{about.theme}.{about.stance}"
    return about.theme
