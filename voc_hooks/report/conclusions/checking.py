"""Check what the model concludes, part by part, and say what to put right."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from voc_hooks.analysis.counting import MIXED
from voc_hooks.analysis.evidence import matching
from voc_hooks.analysis.evidence.quantities import SHARE, quantities_in
from voc_hooks.report.basis.examples import cite
from voc_hooks.report.basis.totals import EVERY_RECORD, Tally, Totals
from voc_hooks.report.conclusions.audit import CheckedQuote, Role, audit
from voc_hooks.report.conclusions.figures import OF_A_THEME, OF_THE_SAMPLE, PLACEHOLDER
from voc_hooks.report.conclusions.prose import Prose
from voc_hooks.schema.conclusions import Conclusion, Conclusions
from voc_hooks.store.records import Selection
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip, listing

_LONGEST = {"answer": 1_500, "claim": 300, "against": 600, "action": 600, "questions": 600}
_NEAREST_AMONG = 20_000
_NEAR_ENOUGH = 0.4


@dataclass
class Verdict:
    """A finding whose quote or objection fails is kept without it, and is still among the refused."""

    answer: str = ""
    findings: list[Conclusion | None] = field(
        default_factory=list
    )  # In the places that they were given in.
    questions: list[str] = field(default_factory=list)
    terms: dict[str, list[str]] = field(default_factory=dict)
    refused: set[int] = field(default_factory=set)
    failures: list[str] = field(default_factory=list)

    @property
    def has_passed_any(self) -> bool:
        return bool(
            self.answer or any(self.findings) or self.questions or self.terms or not self.failures
        )


class ConclusionCheck:
    def __init__(self, task: ActiveTask, totals: Totals, prose: Prose) -> None:
        self._say = task.say
        self._totals = totals
        self._prose = prose

    def verdict(self, given: Conclusions) -> Verdict:
        verdict = Verdict()

        def passes(part: str, faults: Iterator[str]) -> bool:
            found = " ".join(dict.fromkeys(faults))
            verdict.failures += [f"{part}: {found}"] if found else []
            return not found

        if passes("answer", self._of_text(given.answer, "answer")):
            verdict.answer = given.answer
        for place, finding in enumerate(given.findings):
            label = f"findings[{place}]"
            failed = {
                name
                for name, faults in self._of_finding(finding)
                if not passes(f"{label}.{name}", faults)
            }
            is_kept = not failed - {"quote", "against"}
            verdict.findings.append(
                finding.model_copy(update=dict.fromkeys(failed, "")) if is_kept else None
            )
            verdict.refused |= {place} if failed else set()
        for place, question in enumerate(given.questions):
            if passes(f"questions[{place}]", self._of_text(question, "questions")):
                verdict.questions.append(question)
        for term, aliases in given.terms.items():
            if passes(f"terms.{term}", self._of_text(term, "claim", role=Role.CRITERION)):
                verdict.terms[term] = aliases
        return verdict

    def _of_finding(self, finding: Conclusion) -> Iterator[tuple[str, Iterator[str]]]:
        if (theme := self._prose.theme(finding.theme)) is None:
            yield "theme", iter([self._unknown(finding.theme)])
            return
        yield "stance", self._of_stance(theme, finding.stance)
        yield "claim", self._of_text(finding.claim, "claim", theme)
        yield "quote", self._of_quote(finding.quote, theme, finding.stance or theme.leading_stance)
        yield "against", self._of_text(finding.against, "against", theme)
        yield "action", self._of_text(finding.action, "action", theme, Role.PROPOSAL)

    def _of_stance(self, theme: Tally, stance: str | None) -> Iterator[str]:
        if (
            stance
            and theme.stances
            and not (theme.stances[stance] or theme.stances[MIXED] or stance == MIXED)
        ):
            yield self._say(
                "sources.no_such_stance",
                theme=theme.name,
                stance=stance,
                known=", ".join(theme.stances),
            )

    def _of_quote(self, quote: str | None, theme: Tally, stance: str) -> Iterator[str]:
        if not quote or cite(self._totals, theme, quote, stance):
            return
        if other := cite(self._totals, theme, quote):
            yield self._say(
                "sources.other_stance", quote=clip(quote, 60), found=other.stance, stance=stance
            )
        else:
            yield self._say("sources.not_in_theme", quote=clip(quote, 60), theme=theme.name)
            yield from self._nearest(quote, theme.selection)

    def _of_text(
        self, text: str, name: str, theme: Tally | None = None, role: Role = Role.STATEMENT
    ) -> Iterator[str]:
        if len(text) > _LONGEST[name]:
            yield self._say("sources.too_long", most=_LONGEST[name])
            return
        for figure in PLACEHOLDER.finditer(text):
            if figure[3] not in (known := OF_A_THEME if theme or figure[1] else OF_THE_SAMPLE):
                yield self._say(
                    "sources.unknown_figure", figure=clip(figure[0], 60), known=", ".join(known)
                )
            elif figure[1] and not self._prose.theme(figure[1]):
                yield self._unknown(figure[1])
            elif other := _other_measure(figure):
                yield self._say("sources.other_measure", figure=clip(figure[0], 60), measure=other)
        for doubt in audit(text, role, self._prose.scope(theme), self._prose.grounds)[1]:
            if not isinstance(doubt, CheckedQuote):
                yield self._say("sources.no_source", words=doubt.words)
            elif not (doubt.said or doubt.is_a_class):
                yield self._say("sources.not_said", quote=clip(doubt.words, 60))
                yield from self._nearest(doubt.words, EVERY_RECORD)

    def _unknown(self, name: str) -> str:
        known = listing([theme.name for theme in self._totals.themes])
        return self._say("evidence.unknown_theme", theme=clip(name, 80), known=known or "-")

    def _nearest(self, quote: str, among: Selection) -> Iterator[str]:
        near = matching.nearest(
            quote, enumerate(record.text for record in self._totals.records(among, _NEAREST_AMONG))
        )
        if near and matching.likeness(quote, near[1]) >= _NEAR_ENOUGH:
            yield self._say("sources.nearest", text=matching.likest_part(quote, near[1], 80))


def _other_measure(figure: re.Match[str]) -> str | None:
    """What the words after a placeholder say that it counts, if that is something else: "{likes} people"."""
    if figure[3] not in OF_THE_SAMPLE:
        return None
    first = next(iter(quantities_in("77" + figure.string[figure.end() :])), None)
    return (
        first.measure
        if first and not first.start and first.measure in {*OF_THE_SAMPLE, SHARE} - {figure[3]}
        else None
    )
