"""The options that choose records, for each command that takes a query's filters.

A command names them as `theme: ThemeOption = None`, and gives their values to `query_of`.
"""

from typing import Annotated

from typer import Option

from voc_hooks.analysis.query import Query

ThemeOption = Annotated[
    str | None, Option("--theme", metavar="T", help="Only records with this theme.")
]
StanceOption = Annotated[str | None, Option("--stance", metavar="S", help="Only with this stance.")]
TextOption = Annotated[
    list[str] | None, Option("--text", metavar="WORD", help="Only with any of these words.")
]
WhereOption = Annotated[
    list[str] | None,
    Option("--where", metavar="FIELD=VALUE", help="A value, A|B, a range (0..6), or burst=all."),
]


def query_of(
    theme: str | None, stance: str | None, text: list[str] | None, where: list[str] | None
) -> Query:
    """Make the query that the four options mean."""
    return Query(theme, stance, text or (), where or ())
