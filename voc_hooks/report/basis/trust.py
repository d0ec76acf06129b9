"""How far a report's labels and shares can be trusted."""

from collections.abc import Iterator

from voc_hooks.analysis.coding.agreement import Agreement, agreement
from voc_hooks.analysis.coding.sampling import sample_of
from voc_hooks.analysis.figures.intervals import interval_text
from voc_hooks.report.basis.totals import Tally, Totals
from voc_hooks.store.records import Selection
from voc_hooks.store.task_rows import PERSON
from voc_hooks.task.active import ActiveTask
from voc_hooks.wording import percent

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

    def notices(self) -> Iterator[str]:
        """These stand at the top."""
        totals, base = self._totals, self._totals.base.count.records
        if sample := self.sample:
            key = "sample" if sample.is_random else "sample_not_random"
            yield self._task.say(f"trust.{key}", count=sample.drawn, of=sample.total)
        for name, count, of, most in (
            ("noise", totals.noise, totals.noise + base, _MUCH_NOISE),
            ("other", totals.other, base, _MUCH_OTHER),
        ):
            if of >= _LEAST_RECORDS and count > most * of:
                yield self._task.say(
                    f"trust.much_{name}", count=count, of=of, share=percent(count, of)
                )

    def method(self) -> list[str]:
        """Who made the labels, and who has checked them."""
        task, found, by_people = self._task, self.agreement, self._labels_by_people()
        lines = [task.say("trust.model" if found.records or by_people else "report.method_model")]
        lines += [task.say("trust.by_people", count=by_people)] if by_people else []
        lines += (
            [agreement_line(task, found)] if found.records or found.outdated or by_people else []
        )
        return lines + ([task.say("trust.sample_method")] if self.sample else [])

    def flags(self, theme: Tally) -> list[str]:
        base, flags = self._totals.base.count.records, []
        if (
            base >= _LEAST_RECORDS
            and len(self._totals.themes) > 2
            and theme.count.records > _BROAD * base
        ):
            flags.append(self._task.say("trust.broad"))
        if bias := self.agreement.bias(theme.name):
            extra, missed = self.agreement.errors(theme.name)
            flags.append(
                self._task.say(
                    f"trust.{bias}", extra=extra, missed=missed, of=self.agreement.records
                )
            )
        return flags

    def share(self, count: int, of: int) -> str:
        """Every share of the base is put into words here."""
        return self.sample.share(count, of) if self.sample else percent(count, of)

    def _labels_by_people(self) -> int:
        if not self._task.labels.last_save(PERSON):
            return 0
        return sum(
            self._totals.store.sizes(Selection(voice=None).where("by", PERSON), "theme").values()
        )


def agreement_line(task: ActiveTask, found: Agreement) -> str:
    lines = [task.say("trust.outdated", count=found.outdated)] if found.outdated else []
    if not found.records:
        return " ".join(lines) or task.say("trust.unchecked")
    figures = {
        name: f"{percent(count, of)} ({interval_text(count, of)})" if of else "-"
        for name, count, of in (
            ("precision", found.both, found.by_model),
            ("recall", found.both, found.by_person),
            ("stance", found.same_stance, found.both),
        )
    }
    return " ".join([task.say("trust.agreement", count=found.records, **figures), *lines])
