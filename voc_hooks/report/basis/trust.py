"""How far a report's labels and shares can be trusted."""

from collections.abc import Iterator

from voc_hooks.analysis.coding.agreement import Agreement, agreement
from voc_hooks.analysis.coding.sampling import sample_of
from voc_hooks.analysis.figures.intervals import interval_text
from voc_hooks.report.basis.totals import EVERY_VOICE, Tally, Totals
from voc_hooks.store.task_rows import PERSON
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import listing, percent

_MUCH_NOISE = 0.4
_MUCH_OTHER = 0.25
_BROAD = 0.6
_LEAST_RECORDS = 20  # Among fewer, no share is surprising.


class Trust:
    def __init__(self, task: ActiveTask, totals: Totals) -> None:
        self._task = task
        self._totals = totals
        self.sample = sample_of(task)
        self.agreement = agreement(task)

    def much_noise(self) -> str:
        """Say that much of what was coded is noise, or nothing where it is not."""
        noise = self._totals.noise
        coded = self._totals.base.count.records + noise
        if not _is_much(noise, coded, _MUCH_NOISE):
            return ""
        return self._task.say(
            "trust.much_noise", count=noise, of=coded, share=percent(noise, coded)
        )

    def much_other(self) -> str:
        """Say that much of the base fits no theme, or nothing where it does."""
        other = self._totals.other
        base = self._totals.base.count.records
        if not _is_much(other, base, _MUCH_OTHER):
            return ""
        return self._task.say("trust.much_other", count=other, of=base, share=percent(other, base))

    def is_broad(self, theme: Tally) -> bool:
        if len(self._totals.themes) <= 2:
            return False
        return _is_much(theme.count.records, self._totals.base.count.records, _BROAD)

    def sample_line(self) -> str:
        """Say that only a sample was coded, or nothing where there is none."""
        if self.sample is None:
            return ""
        key = "trust.sample" if self.sample.is_random else "trust.sample_not_random"
        return self._task.say(key, count=self.sample.drawn, of=self.sample.total)

    def method(self) -> Iterator[str]:
        """Say who made the labels, and who has checked them."""
        say = self._task.say
        by_people = self._labels_by_people()
        has_person_looked = self.agreement.records or by_people
        yield say("trust.model" if has_person_looked else "method.model")
        if by_people:
            yield say("trust.by_people", count=by_people)
        if has_person_looked or self.agreement.outdated:
            yield _agreement_facts(self._task, self.agreement)
        if self.sample:
            yield say("sampling.method_people" if self.sample.cap else "sampling.method_records")
        if self.sample and self.sample.past_the_cap:
            busy = self.sample.past_the_cap
            unread = sum(len(rows) for rows in busy.values())
            yield say("sampling.method_busy", count=len(busy), most=self.sample.cap, unread=unread)

    def flags(self, theme: Tally) -> list[str]:
        """Say that a theme is too broad to tell much, or that a review found it miscounted."""
        say = self._task.say
        flags = []
        if self.is_broad(theme):
            flags.append(say("trust.broad"))
        bias = self.agreement.bias(theme.name)
        if bias:
            extra, missed = self.agreement.errors(theme.name)
            checked = self.agreement.rows_for(theme.name)
            flags.append(say(f"trust.{bias}", extra=extra, missed=missed, of=checked))
        if bias and self._totals.figure(theme).is_corrected:
            flags[-1] += f" {say('shares.allowed_for')}"
        return flags

    def _labels_by_people(self) -> int:
        if not self._task.labels.last_save(PERSON):
            return 0
        by_theme = self._totals.store.sizes(EVERY_VOICE.where("by", PERSON), "theme")
        return sum(by_theme.values())


def agreement_line(task: ActiveTask, found: Agreement) -> str:
    """Tell the analyst how well the labels agree with a review, and when to have another."""
    facts = _agreement_facts(task, found)
    if found.outdated:
        return task.say("trust.advice_outdated", fact=facts)
    return facts


def _agreement_facts(task: ActiveTask, found: Agreement) -> str:
    """Say how well the model's labels agree with those of the person who reviewed them."""
    sentences = []
    if found.records:
        agreed = task.say(
            "trust.agreement",
            count=found.records,
            precision=_with_interval(found.both, found.by_model),
            recall=_with_interval(found.both, found.by_person),
            stance=_with_interval(found.same_stance, found.with_stance),
        )
        sentences.append(agreed)
    if found.with_subject:
        same = _with_interval(found.same_subject, found.with_subject)
        sentences.append(task.say("subjects.agreement", same=same))
    if found.outdated:
        names = listing(found.outdated_themes)
        sentences.append(task.say("trust.outdated", count=found.outdated, themes=names))
    return " ".join(sentences) or task.say("trust.unchecked")


def _with_interval(count: int, of: int) -> str:
    if not of:
        return "-"
    return f"{percent(count, of)} ({interval_text(count, of)})"


def _is_much(count: int, of: int, share: float) -> bool:
    return of >= _LEAST_RECORDS and count > share * of
