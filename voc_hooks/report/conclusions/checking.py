"""Check what the model concludes, part by part, and say what to put right."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field, replace

from voc_hooks.analysis.counting import MIXED
from voc_hooks.analysis.evidence import matching
from voc_hooks.analysis.evidence.amounts import Role
from voc_hooks.analysis.evidence.placeholders import ALL, Placeholder, parse
from voc_hooks.analysis.evidence.quantities import COUNTED, MULTIPLE, SHARE, Quantity, measure_at
from voc_hooks.analysis.query import Query
from voc_hooks.errors import VocError
from voc_hooks.report.basis.examples import cite
from voc_hooks.report.basis.totals import EVERY_RECORD, Tally, Totals
from voc_hooks.report.conclusions.audit import CheckedPlaceholder, Scope
from voc_hooks.report.conclusions.prose import Prose, scope_of, scope_of_title
from voc_hooks.report.conclusions.tables import counted_table
from voc_hooks.schema.conclusions import CitedTable, Conclusion, Conclusions
from voc_hooks.store.records import Selection
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import clip

_LONGEST_ANSWER = 1_500
_LONGEST_CLAIM = 300
_LONGEST_TITLE = 150
_LONGEST_TEXT = 600
_NEAREST_AMONG = 20_000
_NEAR_ENOUGH = 0.4
_OPTIONAL = {"quote", "against", "table"}  # A finding is kept without these, if they fail.
_FIELD_AT_FAULT = {"unknown_theme": "theme"} | dict.fromkeys(
    ("needs_subject", "unknown_subject", "no_subjects"), "subject"
)
_COUNTS = {"base": "records", "total": "records", "basePeople": "people"} | {
    name: name for name in COUNTED
}


@dataclass
class CheckedConclusions:
    """What passed, and what the model is told of the rest."""

    answer: str = ""
    findings: list[Conclusion | None] = field(default_factory=list)  # In the order given.
    questions: list[str] = field(default_factory=list)
    tables: list[CitedTable] = field(default_factory=list)
    terms: dict[str, list[str]] = field(default_factory=dict)
    refused: set[int] = field(default_factory=set)  # The places of findings with any fault.
    failures: list[str] = field(default_factory=list)
    kept: int | None = None  # How many earlier findings passed, if there was a `keep`.

    @property
    def has_passed_any(self) -> bool:
        if not self.failures:
            return True
        return any([self.answer, *self.findings, *self.questions, *self.tables, *self.terms])

    def passes(self, part: str, faults: Iterable[str]) -> bool:
        """Note a part's faults, and say whether it has none."""
        message = " ".join(dict.fromkeys(faults))
        if message:
            self.failures.append(f"{part}: {message}")
        return not message


def _name_of_finding(given: Conclusions, place: int) -> str:
    """Name a finding as the model sent it: by its place, or as one that it kept."""
    written = len(given.findings) - len(given.keep or ())
    if place < written:
        return f"findings[{place}]"
    return f"keep[{given.findings[place].theme}]"


class ConclusionCheck:
    def __init__(self, task: ActiveTask, totals: Totals, prose: Prose) -> None:
        self._task = task
        self._say = task.say
        self._totals = totals
        self._auditor = prose.auditor
        self._has_explained_filters = False

    def check(self, given: Conclusions) -> CheckedConclusions:
        checked = CheckedConclusions()
        if checked.passes("answer", self._text_faults(given.answer, _LONGEST_ANSWER, Scope())):
            checked.answer = given.answer
        for place, finding in enumerate(given.findings):
            self._add_finding(checked, finding, _name_of_finding(given, place))
        for place, table in enumerate(given.tables or ()):
            if checked.passes(f"tables[{place}]", self._table_faults(table, None)):
                checked.tables.append(table)
        for place, question in enumerate(given.questions):
            faults = self._text_faults(question, _LONGEST_TEXT, Scope())
            if checked.passes(f"questions[{place}]", faults):
                checked.questions.append(question)
        for term, aliases in given.terms.items():
            faults = self._text_faults(term, _LONGEST_CLAIM, Scope(Role.CRITERION))
            if checked.passes(f"terms.{term}", faults):
                checked.terms[term] = aliases
        return checked

    def _add_finding(self, checked: CheckedConclusions, finding: Conclusion, part: str) -> None:
        """Check a finding and add it to `checked`, without an optional part that fails."""
        failed = set()
        for name, faults in self._finding_faults(finding).items():
            if not checked.passes(f"{part}.{name}", faults):
                failed.add(name)
        if failed:
            checked.refused.add(len(checked.findings))
        if failed <= _OPTIONAL:
            without = {name: None if name == "table" else "" for name in failed}
            checked.findings.append(finding.model_copy(update=without))
        else:
            checked.findings.append(None)

    def _finding_faults(self, finding: Conclusion) -> dict[str, Iterable[str]]:
        """The faults of each of its fields."""
        try:
            theme = self._auditor.figures.of_finding(finding)
        except VocError as error:
            name = _FIELD_AT_FAULT.get(error.code, "where")
            return {name: [error.message(self._task.language)]}
        scope = scope_of(self._auditor.figures, finding, theme)
        stance = finding.stance or theme.leading_stance
        proposal = replace(scope, role=Role.PROPOSAL)
        return {
            "stance": self._stance_faults(theme, finding.stance),
            "claim": self._text_faults(finding.claim, _LONGEST_CLAIM, scope),
            "quote": self._quote_faults(finding.quote, theme, stance),
            "against": self._text_faults(finding.against, _LONGEST_TEXT, scope),
            "action": self._text_faults(finding.action, _LONGEST_TEXT, proposal),
            "table": self._table_faults(finding.table, scope.finding),
        }

    def _table_faults(self, table: CitedTable | None, finding: Query | None) -> Iterator[str]:
        """Refuse a table that cannot be counted, or whose title would be refused as a claim."""
        if table is None:
            return
        try:
            counted = counted_table(self._auditor.figures, table, finding)
        except VocError as error:
            yield error.message(self._task.language)
            return
        yield from self._text_faults(table.title, _LONGEST_TITLE, scope_of_title(counted.query))

    def _stance_faults(self, theme: Tally, stance: str | None) -> Iterator[str]:
        """Refuse a stance that no record of the theme holds. A mixed record may hold any."""
        if stance is None or stance == MIXED or not theme.stances:
            return
        if not theme.stances[stance] and not theme.stances[MIXED]:
            known = ", ".join(theme.stances)
            yield self._say("sources.no_such_stance", theme=theme.name, stance=stance, known=known)

    def _quote_faults(self, quote: str | None, theme: Tally, stance: str) -> Iterator[str]:
        """Refuse a quote that no record of this theme and stance holds, and say what is near."""
        if not quote or cite(self._totals, theme, quote, stance):
            return
        shown = clip(quote, 60)
        other = cite(self._totals, theme, quote)
        if other:
            yield self._say("sources.other_stance", quote=shown, found=other.stance, stance=stance)
            return
        if theme.segment != EVERY_RECORD:
            yield self._say("sources.not_in_segment", quote=shown, theme=theme.name)
        else:
            yield self._say("sources.not_in_theme", quote=shown, theme=theme.name)
        yield from self._nearest(quote, theme.selection)

    def _text_faults(self, text: str, longest: int, scope: Scope) -> Iterator[str]:
        """List what is wrong with a text: its length, placeholders, numbers and quotes."""
        audit = self._auditor.audit(text, scope)
        placeholders_length = sum(each.end - each.start for each in audit.placeholders)
        if len(text) - placeholders_length > longest:
            yield self._say("sources.too_long", most=longest)
            return
        for placeholder in audit.placeholders:
            yield from self._placeholder_faults(placeholder, audit.text)
        for quantity in audit.unsourced:
            yield from self._number_faults(quantity, scope)
        for quote in audit.quotes:
            if not quote.said and not quote.is_a_class:
                yield self._say("sources.not_said", quote=clip(quote.words, 60))
                yield from self._nearest(quote.words, EVERY_RECORD)

    def _placeholder_faults(self, placeholder: CheckedPlaceholder, text: str) -> Iterator[str]:
        """Give a placeholder's own fault, or that of a word that misfits: `{likes} people`."""
        if placeholder.fault:
            yield placeholder.fault.message(self._task.language)
            return
        counted = _COUNTS.get(placeholder.measure)
        named = measure_at(text, placeholder.end)
        if counted and named != counted and named in (*COUNTED, SHARE):
            written = text[placeholder.start : placeholder.end]
            is_base_of_people = placeholder.measure == "base" and named == "people"
            right = replace(parse(written), measure="basePeople" if is_base_of_people else named)
            yield self._say("sources.other_measure", figure=clip(written, 80), measure=named)
            yield self._say("sources.write", placeholder=str(right))

    def _number_faults(self, quantity: Quantity, scope: Scope) -> Iterator[str]:
        """Refuse a number with no source, and suggest a placeholder where one could give it."""
        if not quantity.is_figure or not scope.may_cite:
            yield self._say("sources.no_source", words=quantity.words)
            return
        if quantity.measure == MULTIPLE:
            yield self._say("sources.no_multiples", words=quantity.words)
            return
        placeholder = self._placeholder_for(quantity, scope)
        try:
            figure = self._auditor.figures.filled(placeholder, scope.finding)
        except VocError:  # Where nothing is coded, there is no share to cite.
            yield self._say("sources.no_source", words=quantity.words)
            return
        yield self._say(
            "sources.not_cited", words=quantity.words, placeholder=str(placeholder), figure=figure
        )
        if not self._has_explained_filters:
            self._has_explained_filters = True
            example = replace(placeholder, filters=("FIELD=VALUE", "text=WORD"))
            yield self._say("sources.how_to_filter", example=str(example))

    def _placeholder_for(self, quantity: Quantity, scope: Scope) -> Placeholder:
        """Suggest the placeholder of its measure, for the theme that its clause names."""
        measure = quantity.measure
        if not measure:
            measure = "people"
        elif measure not in COUNTED:
            measure = SHARE
        clause = f"{quantity.before} {quantity.after}".casefold()
        themes = [theme.name for theme in self._totals.themes]
        named = [name for name in themes if name.casefold() in clause]
        if scope.finding and (not named or scope.finding.theme in named):
            return Placeholder(measure)
        return Placeholder(measure, theme=[*named, *themes, ALL][0])

    def _nearest(self, quote: str, among: Selection) -> Iterator[str]:
        """Show the passage that is most like a quote, if any is like enough."""
        texts = (record.text for record in self._totals.records(among, _NEAREST_AMONG))
        near = matching.nearest(quote, enumerate(texts))
        if near and matching.likeness(quote, near.text) >= _NEAR_ENOUGH:
            yield self._say("sources.nearest", text=matching.likest_part(quote, near.text, 80))
