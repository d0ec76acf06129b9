"""One look at a context: its meter brought up to date, and the budget that it is held to."""

from __future__ import annotations

import os
import time

from voc_hooks.budget.following import TranscriptFollower
from voc_hooks.budget.levels import OK, Budget
from voc_hooks.budget.limits import BY_ASSUMPTION, current_gateway, find_limit
from voc_hooks.budget.meter import Meter
from voc_hooks.store.gauges import Gauge
from voc_hooks.store.meters import MEASURED

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.budget.limits import Limit
    from voc_hooks.settings import Settings
    from voc_hooks.store.meters import MeterStore


class Metering:
    """`with Metering(...)` is one transaction, so parallel calls are judged one after another."""

    meter: Meter
    gauge: Gauge

    def __init__(
        self, store: MeterStore, context: str, settings: Settings, /, **facts: object
    ) -> None:
        """`facts` are columns of the gauge that the caller knows better than the store does."""
        self._store = store
        self._context = context
        self._settings = settings
        self._facts = facts
        self._next_model = ""
        self._next_window = 0
        self._is_from_start = False

    def read_from_start(self) -> None:
        """Skip no row of the transcript, so that every result in it gets an entry."""
        self._is_from_start = True

    def expect(self, model: str, window: str) -> None:
        """Name the model that the next request will go to, and the host's window for it."""
        self._next_model = model
        self._next_window = int(window) if window.isdecimal() else 0

    def __enter__(self) -> Metering:
        self._store.__enter__()
        try:
            self._catch_up()
        except BaseException as error:
            self._store.__exit__(type(error))
            raise
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        if not error:
            self.gauge.seen_at = time.time()
            self._store.put_gauge(self.gauge)
        self._store.__exit__(error)

    def budget(self) -> Budget:
        """The budget now. A limit or a cap that a request has got past is dropped first."""
        limit = self._limit()
        caps = self.meter.caps()
        if any(cap.source != MEASURED for cap in caps.values()):
            from voc_hooks.budget.learned_caps import drop_disproved

            drop_disproved(self.meter, caps)
        return Budget(limit, self._settings, caps, self.meter.fixed_prompt())

    def level(self) -> int:
        return self.budget().level(self.meter.use())

    def learn(self, error: str, status: int = 0, kind: str = "") -> None:
        """Note why a request failed, and what that says of the gateway."""
        from voc_hooks.budget.api_errors import ApiError
        from voc_hooks.budget.causes import FILTER, OUTAGE

        api_error = ApiError(error, status, kind)
        failure = self.gauge.failure
        failure.error = None
        failure.error_status = api_error.status
        failure.cause = api_error.cause
        failure.words = api_error.words
        if api_error.cause not in (OUTAGE, FILTER):  # These say nothing of what the gateway takes.
            from voc_hooks.budget.lessons import learn_from_error

            learn_from_error(self.meter, api_error)

    def _catch_up(self) -> None:
        """Load the gauge, and apply the caller's facts, the new rows, any error and a new model."""
        self.gauge = self._store.gauge(self._context) or self._new_gauge()
        self._take_facts()
        self.meter = Meter(self._store, self.gauge)
        if self._is_from_start:
            self.gauge.size.watched = True
        follower = TranscriptFollower(self.meter)
        follower.catch_up()
        failure = self.gauge.failure
        if failure.error:
            self.learn(failure.error, failure.error_status)
        # The switch comes last, since an error was the earlier model's.
        chosen_model = self._next_model or follower.typed_model
        if chosen_model and chosen_model != self.gauge.chosen_model:
            self._follow_choice(chosen_model)

    def _new_gauge(self) -> Gauge:
        model = os.environ.get("ANTHROPIC_MODEL", "")
        gateway = current_gateway()
        return Gauge(context=self._context, project="", transcript="", gateway=gateway, model=model)

    def _take_facts(self) -> None:
        """Put the caller's facts into the gauge, and note a change of gateway or model."""
        gauge = self.gauge
        gateway = self._facts.get("gateway", gauge.gateway)
        model = self._facts.get("model", gauge.model)
        has_switched = gateway != gauge.gateway or model != gauge.model
        if has_switched and gauge.mark.message_id:
            gauge.note_switch()
        vars(gauge).update(self._facts)

    def _limit(self) -> Limit:
        """The limit in force, once one that a request has got past is dropped.

        The user's setting wins, but what requests show of the real limit is still learned.
        """
        lesson = self.meter.lesson()
        limit = find_limit(None, lesson, self.gauge)
        if limit.can_be_disproved() and self.gauge.size.anchor > limit.tokens:
            from voc_hooks.budget.learned_limit import learn_from_success

            learn_from_success(self.meter, lesson)
            lesson = self.meter.lesson()
        return find_limit(self._settings.limit, lesson, self.gauge)

    def _follow_choice(self, model: str) -> None:
        """Hold the context to the model that the user has chosen, before any request goes to it."""
        gauge = self.gauge
        gauge.chosen_model = model
        gauge.host_window = self._next_window or gauge.host_window
        if model == gauge.model:
            return
        gauge.model = model
        if gauge.mark.message_id is None:
            return
        gauge.note_switch()
        used = self.meter.use().tokens
        limit = self.budget().limit
        if used > limit.tokens and limit.source != BY_ASSUMPTION:
            gauge.level = OK  # So that the handoff is written afresh.
            details = {"model": model, "used": used, "limit": limit.tokens}
            self._store.post(gauge.project, "gateway.too_large_for_model", **details)
