"""Put a figure's share into words. No other part of the report divides a theme by its base."""

from collections.abc import Callable, Iterable
from typing import Literal

from voc_hooks.analysis.figures.figure import Estimate, Figure, Making
from voc_hooks.analysis.figures.intervals import range_text
from voc_hooks.analysis.figures.sentiment import Sentiment, net_text
from voc_hooks.wording import percent

Say = Callable[..., str]
# How many of a table's shares a review has left as labelled.
Uncorrected = Literal["none", "some", "all"]


def bare_share(figure: Figure) -> str:
    """For example "12%"."""
    return percent(figure.share or 0, 1)


def interval_of(figure: Figure) -> str:
    """For example "10–14%", or nothing where the share is simply counted."""
    return _interval(figure.estimate)


def share_text(figure: Figure) -> str:
    """For example "12%", or "12% (10–14%)" where it is sampled or corrected."""
    return _with_interval(bare_share(figure), interval_of(figure))


def share_with_making(figure: Figure, say: Say) -> str:
    """As `share_text`, for a share with no table around it to say that it is as labelled."""
    return cited_share(figure, say, of_records=False, is_in_brackets=False)


def share_in_brackets(figure: Figure, say: Say) -> str:
    """Give a share that stands in brackets, most often after a count: "12%, 10–14%"."""
    return _in_brackets(bare_share(figure), interval_of(figure), figure.making, say)


def cited_share(figure: Figure, say: Say, *, of_records: bool, is_in_brackets: bool) -> str:
    """Give the share of people or of records that fills a placeholder."""
    share = bare_share(figure)
    interval = interval_of(figure)
    if of_records:
        share = percent(figure.share_of_records or 0, 1)
        interval = _interval(figure.estimate_of_records)
    return _cited(share, interval, figure.making, say, is_in_brackets=is_in_brackets)


def cited_net(sentiment: Sentiment, say: Say, *, is_in_brackets: bool = False) -> str:
    """Give a net sentiment as a share is given: "+12", "+12 (−3 to +25)" or "+12 (as labelled)"."""
    net = net_text(sentiment.net or 0)
    interval = ""
    if sentiment.limits:
        low, high = map(net_text, sentiment.limits)
        interval = say("shares.net_interval", low=low, high=high)
    return _cited(net, interval, sentiment.making, say, is_in_brackets=is_in_brackets)


def are_comparable(one: Figure, other: Figure) -> bool:
    """A corrected share differs from one as labelled by the correction, if by nothing else."""
    return one.is_corrected == other.is_corrected


def compared_texts(one: Figure, other: Figure, say: Say) -> tuple[str, str]:
    """Give two shares side by side. Where only one is corrected, give the counts of both."""
    if not are_comparable(one, other):
        return _labelled_counts(one, say), _labelled_counts(other, say)
    return share_text(one), share_text(other)


def headline_shares(one: Figure, other: Figure, say: Say) -> tuple[str, str]:
    """As `compared_texts`, for a headline, which has no room for intervals."""
    if are_comparable(one, other):
        return bare_share(one), bare_share(other)
    return compared_texts(one, other, say)


def uncorrected(makings: Iterable[Making]) -> Uncorrected:
    made = set(makings)
    if "as_labelled" not in made:
        return "none"
    if "corrected" in made:
        return "some"
    return "all"


def _labelled_counts(figure: Figure, say: Say) -> str:
    return say("shares.counts_as_labelled", count=figure.count.people, of=figure.base.people)


def _cited(share: str, interval: str, making: Making, say: Say, *, is_in_brackets: bool) -> str:
    if is_in_brackets:
        return _in_brackets(share, interval, making, say)
    if making == "as_labelled":  # It may stand beside a corrected share, and cannot be compared.
        return say("shares.cited_as_labelled", share=share, interval=_after_comma(interval, say))
    if interval:
        return say("shares.cited", share=share, interval=interval)
    return share


def _in_brackets(share: str, interval: str, making: Making, say: Say) -> str:
    if making in ("corrected", "as_labelled"):
        share = say(f"shares.share_{making}", share=share)
    return share + _after_comma(interval, say)


def _after_comma(interval: str, say: Say) -> str:
    if not interval:
        return ""
    return say("shares.comma") + interval


def _interval(estimate: Estimate | None) -> str:
    if estimate is None:
        return ""
    return range_text(estimate.low, estimate.high)


def _with_interval(share: str, interval: str) -> str:
    if not interval:
        return share
    return f"{share} ({interval})"
