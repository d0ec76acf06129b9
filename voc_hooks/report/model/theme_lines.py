"""The digest's themes. Each has a line, however many there are, and the largest have their words as well."""

from collections.abc import Iterator

from voc_hooks.budget.estimate import UNKNOWN, text_tokens
from voc_hooks.report.basis.phrasing import shortened
from voc_hooks.report.basis.totals import Tally
from voc_hooks.report.model.contents import Contents
from voc_hooks.wording import clip

_DETAIL_TOKENS = 1_000
_SIZED_THEMES = 100  # Any smaller one has only its name and its people.
_LEAST_MINORITY = 0.2  # Of the leading stance. A smaller one gets no quote.
_DEFINITION = 24  # Chinese characters, as are those below.
_QUOTE = 36


def theme_lines(contents: Contents) -> Iterator[str]:
    totals, room = contents.totals, _DETAIL_TOKENS
    for theme in totals.themes[:_SIZED_THEMES]:
        sides = sorted(theme.sides.items(), key=lambda each: -each[1].count.people)
        people = {stance: side.count.people for stance, side in sides}
        stances = ", ".join(f"{stance} {count}" for stance, count in people.items())
        detail = " ".join(_detail(contents, theme, people)) if room > 0 else ""
        room -= text_tokens(detail, UNKNOWN) if detail else 0
        yield f"- {theme.name} ({stances or 0}) {detail}".rstrip()
    if rest := totals.themes[_SIZED_THEMES:]:
        yield "- " + "; ".join(f"{theme.name} {theme.count.people}" for theme in rest)


def _detail(contents: Contents, theme: Tally, people: dict[str, int]) -> Iterator[str]:
    if definition := contents.prose.definition(theme):
        yield shortened(definition, _DEFINITION)
    yield from (f"[{flag.kind}]" for flag in contents.flags.of(theme))
    yield from (f"[{clip(flag, 40)}]" for flag in contents.words.trust.flags(theme))
    stances = [
        stance
        for stance, count in people.items()
        if count >= _LEAST_MINORITY * max(people.values())
    ]
    stances = [stance for stance in stances if stance != "neutral"] or stances
    for stance in stances[:2] or [theme.leading_stance]:
        name = f"{stance}:" if len(people) > 1 else ""
        if sure := contents.quotes.of_theme(theme, 1, stance):
            shown = contents.quotes.shown(sure[0], _QUOTE)
            words = shown["text"] if shown["before"] else shortened(shown["text"], _QUOTE)
            yield f"{name}“{words}”{shown['unchecked']}"
        elif guesses := contents.quotes.examples.guesses(theme, 1, stance):
            yield f"{name}≈“{contents.words.text(guesses[0])}”"
