"""Net sentiment and share of voice, as the report's tables and the placeholders give them."""

from dataclasses import dataclass

from voc_hooks.analysis.figures.figure import Figure, FigureCounter, Making
from voc_hooks.store.records import Selection
from voc_hooks.wording import halves_up


@dataclass(frozen=True)
class Sentiment:
    """Those who praise a thing and those who blame it, both among those who speak of it."""

    positive: Figure
    negative: Figure

    @property
    def people(self) -> int:
        """All who speak of it, with any stance."""
        return self.positive.base.people

    @property
    def net(self) -> float | None:
        """The share who praise it less the share who blame it, from -1 to 1."""
        if self.positive.share is None or self.negative.share is None:
            return None
        if self._is_half_corrected:
            return (self.positive.count.people - self.negative.count.people) / self.people
        return self.positive.share - self.negative.share

    @property
    def making(self) -> Making:
        if self._is_half_corrected:
            return "as_labelled"
        return self.positive.making

    @property
    def limits(self) -> tuple[float, float] | None:
        """The 95% interval of a sampled or corrected net.

        Less praise mostly means more blame, so one's low end is set against the other's high end.
        """
        praise = self.positive.estimate
        blame = self.negative.estimate
        if praise is None or blame is None or self._is_half_corrected:
            return None
        return praise.low - blame.high, praise.high - blame.low

    @property
    def _is_half_corrected(self) -> bool:
        """A corrected share less one as labelled would be neither, so both are then as labelled."""
        return self.positive.is_corrected != self.negative.is_corrected


def sentiment(counter: FigureCounter, selection: Selection) -> Sentiment:
    """Count the sentiment of a selection's labels, whatever stance it asks for."""
    whole = selection.without("stance").having("stance")

    def side(stance: str) -> Figure:
        own = whole.where("stance", stance)
        return counter.part_of(own, counter.count(own), whole, counter.count(whole))

    return Sentiment(side("positive"), side("negative"))


def share_of_voice(counter: FigureCounter, selection: Selection) -> Figure:
    """Count those who speak of a selection's subject, among those who speak so of any."""
    whole = selection.without("subject").having("subject")
    return counter.part_of(selection, counter.count(selection), whole, counter.count(whole))


def net_text(net: float) -> str:
    """Write a net sentiment in points, with its sign: "+12", "0" or "−40"."""
    points = round(halves_up(100 * net))
    if not points:
        return "0"
    return f"{points:+}".replace("-", "−")
