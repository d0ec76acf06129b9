"""One look at a context: its meter brought up to date, and the budget that it is held to."""

from __future__ import annotations

import os

from voc_hooks.budget.causes import FILTER, OUTAGE
from voc_hooks.budget.levels import OK, Budget
from voc_hooks.budget.limits import current_gateway, find_limit
from voc_hooks.budget.meter import Meter
from voc_hooks.store.meters import Gauge

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.settings import Settings
    from voc_hooks.store.meters import MeterStore


class Metering:
    """`with Metering(...)` is one transaction, so parallel calls are judged one after another."""

    meter: Meter
    gauge: Gauge

    def __init__(
        self,
        store: MeterStore,
        context: str,
        settings: Settings,
        from_start: bool = False,
        /,
        **facts: object,
    ) -> None:
        """`facts` are columns of the gauge that the caller knows better than the store does."""
        self._store = store
        self._context = context
        self._settings = settings
        self._from_start = from_start
        self._facts = facts
        self._next_model = ""
        self._next_window = 0

    def expect(self, model: str, window: str) -> None:
        """Name the model that the next request will go to, and the host's window for it."""
        self._next_model = model
        self._next_window = int(window) if window.isdecimal() else 0

    def __enter__(self) -> Metering:
        self._store.__enter__()
        try:
            self.gauge = self._store.gauge(self._context) or self._new_gauge()
            self._take_facts()
            self.meter = Meter(self._store, self.gauge)
            self.meter.catch_up(from_start=self._from_start)
            if self.gauge.error:
                self.learn(self.gauge.error, self.gauge.error_status)
            self._follow_switch()  # After that, since the error was the last model's.
        except BaseException as error:
            self._store.__exit__(type(error))
            raise
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if not error:
            self.meter.save()
        self._store.__exit__(error)

    def budget(self) -> Budget:
        lesson = self.meter.lesson()
        limit = find_limit(None, lesson, self.gauge)
        if self.gauge.anchor > limit.tokens and limit.source in ("learned", "published"):
            from voc_hooks.budget.learned_limit import learn_from_success

            learn_from_success(self.meter, lesson)
            limit = find_limit(None, self.meter.lesson(), self.gauge)
        if self._settings.limit:
            limit = find_limit(self._settings.limit, lesson, self.gauge)
        caps = self.meter.caps()
        if any(cap.source != "measured" for cap in caps.values()):
            from voc_hooks.budget.learned_caps import drop_disproved

            drop_disproved(self.meter, caps)
        return Budget(limit, self._settings, caps, self.meter.fixed_prompt())

    def learn(self, error: str, status: int = 0, kind: str = "") -> None:
        from voc_hooks.budget.api_errors import ApiError

        gauge, found = self.gauge, ApiError(error, status, kind)
        gauge.error, gauge.error_status, gauge.cause, gauge.words = (
            None,
            found.status,
            found.cause,
            found.words,
        )
        if found.cause not in (OUTAGE, FILTER):  # These say nothing about what the gateway takes.
            from voc_hooks.budget.lessons import learn_from_error

            learn_from_error(self.meter, found)

    def _take_facts(self) -> None:
        gauge = self.gauge
        gateway = self._facts.get("gateway", gauge.gateway)
        model = self._facts.get("model", gauge.model)
        if gauge.message_id and (gateway != gauge.gateway or model != gauge.model):
            gauge.note_switch()
        vars(gauge).update(self._facts)

    def _follow_switch(self) -> None:
        """Hold the context to the model that the user has chosen, before any request goes to it."""
        gauge = self.gauge
        model = self._next_model or self.meter.typed_model
        if not model or model == gauge.chosen_model:
            return
        gauge.chosen_model = model
        gauge.host_window = self._next_window or gauge.host_window
        if model == gauge.model:
            return
        gauge.model = model
        if gauge.message_id is None:
            return
        gauge.note_switch()
        used = self.meter.use().tokens
        limit = self.budget().limit
        if used > limit.tokens and limit.source != "assumed":
            gauge.level = OK  # So that the handoff is written afresh.
            details = {"model": model, "used": used, "limit": limit.tokens}
            self._store.post(gauge.project, "gateway.too_large_for_model", **details)

    def _new_gauge(self) -> Gauge:
        model = os.environ.get("ANTHROPIC_MODEL", "")
        self._store.put(
            Gauge(
                context=self._context,
                project="",
                transcript="",
                gateway=current_gateway(),
                model=model,
            )
        )
        gauge = self._store.gauge(self._context)
        assert gauge is not None
        return gauge
