"""Put months such as "2025-03" into the words that a sentence needs."""

from voc_hooks.report.basis.share_words import Say


def month_text(month: str, say: Say) -> str:
    """For example "March 2025"."""
    return say("month_of_year", month=_name(month, say), year=month[:4])


def months_text(first: str, last: str, say: Say) -> str:
    """For example "January–October 2024", or "November 2024–March 2025"."""
    if first == last:
        return month_text(first, say)
    if first[:4] != last[:4]:
        return say("months_of_years", first=month_text(first, say), last=month_text(last, say))
    return say("months_of_year", first=_name(first, say), last=_name(last, say), year=first[:4])


def _name(month: str, say: Say) -> str:
    return say("month_names").split()[int(month[5:7]) - 1]
