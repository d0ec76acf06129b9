"""Name what a share counts, so that a sentence reads well whatever the names in it are."""

from voc_hooks.report.basis.share_words import Say

_LONGEST_BARE_VALUE = 3  # In bytes: "Yes", "No", or one Chinese character.


def views_text(theme: str, stance: str | None, say: Say) -> str:
    """For example "Complaints about “Price”". In English it is always a plural."""
    return say(f"charts.views_{stance or 'any'}", theme=theme)


def inside_a_sentence(views: str) -> str:
    return views[:1].lower() + views[1:]


def group_text(field: str, value: str, say: Say) -> str:
    """Say in which segment. A value such as "4" or "Yes" means nothing without its field."""
    if value[:1].isalpha() and len(value.encode()) > _LONGEST_BARE_VALUE:
        return say("charts.in_segment", value=value)
    return say("charts.where_field", field=field, value=value)
