"""What other requests to the same gateway and model have met. A refusal is judged by these."""

from __future__ import annotations

from voc_hooks.store.database import Part

TYPE_CHECKING = False
if TYPE_CHECKING:
    from voc_hooks.store.gauges import Gauge


class Precedents(Part):
    """A part of the database in the data folder."""

    def most_tokens_passed(self, gauge: Gauge, since: float) -> int:
        """The largest request that another context has got through."""
        query = """
            SELECT max(anchor) FROM gauges
            WHERE gateway = ? AND model = ? AND context != ?
              AND anchor_at > max(?, switched_at) AND NOT estimated
        """
        return int(self._value(query, gauge.gateway, gauge.model, gauge.context, since) or 0)

    def most_bytes_passed(self, gauge: Gauge) -> int:
        """The most bytes of attachments that any context has got through.

        An entry was sent once a later message had begun, unless a request was refused before that.
        """
        own_query = "SELECT total(bytes) FROM entries WHERE settled AND context = ? AND at < ?"
        sent_before = gauge.failure.refused_at or gauge.mark.message_at
        own = self._value(own_query, gauge.context, sent_before)
        others_query = """
            SELECT total(bytes) AS sent FROM gauges JOIN entries USING (context)
            WHERE gateway = ? AND model = ? AND context != ?
              AND settled AND at < coalesce(nullif(refused_at, 0), message_at)
            GROUP BY context ORDER BY sent DESC LIMIT 1
        """
        others = self._value(others_query, gauge.gateway, gauge.model, gauge.context)
        return int(max(own, others or 0))

    def shares_suspect(self, gauge: Gauge, since: float) -> bool:
        """Whether another context has lately failed with the same likely cause."""
        query = """
            SELECT 1 FROM gauges
            WHERE gateway = ? AND model = ? AND context != ? AND transcript != ?
              AND suspect = ? AND seen_at > ?
        """
        others = (gauge.gateway, gauge.model, gauge.context, gauge.transcript)
        return bool(self._value(query, *others, gauge.failure.suspect, since))
