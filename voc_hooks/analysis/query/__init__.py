"""A question about the records, in the user's words.

The modules here turn it into something that can be counted. Each builds on those before it:
`fields` looks up a name, `values` reads one value, `filters` reads `FIELD=A|B`, `axes` reads what
is grouped by, and `selecting` gives the records that the whole query means.
"""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Query:
    theme: str | None = None
    stance: str | None = None
    texts: Sequence[str] = ()
    where: Sequence[str] = ()  # Each is written `FIELD=VALUE`.
    by: str | Sequence[str] | None = None  # One field, or the rows' and then the columns'.
    sort: str | None = None

    @property
    def by_fields(self) -> list[str]:
        names = [self.by] if isinstance(self.by, str) else self.by or []
        return [name for name in names if name.strip()]
