"""`claude-voc context …`: search and count the records, and write the report."""

from dataclasses import replace
from typing import Annotated, Literal

import typer
from typer import Argument, Context, Option

from voc_hooks.analysis.query import Query
from voc_hooks.cli.context.filters import (
    StanceOption,
    TextOption,
    ThemeOption,
    WhereOption,
    query_of,
)
from voc_hooks.cli.inputs import read_json, read_optional
from voc_hooks.operations.reply import Reply

app = typer.Typer(rich_markup_mode=None)


@app.command()
def search(
    shell: Context,
    text: Annotated[str, Argument(help="Any substring.")],
    unit: Annotated[str | None, Option(metavar="ID", help="Only this unit.")] = None,
) -> Reply:
    """Search records and summaries."""
    from voc_hooks.operations.search import search

    return search(shell.obj, text, unit)


@app.command()
def query(
    shell: Context,
    theme: ThemeOption = None,
    stance: StanceOption = None,
    text: TextOption = None,
    where: WhereOption = None,
    by: Annotated[
        list[str] | None, Option(metavar="FIELD", help="Count in groups. Give two for a cross-tab.")
    ] = None,
    sort: Annotated[
        Literal["likes", "date"] | None, Option(help="The most liked or the latest first.")
    ] = None,
    page: Annotated[int, Option(metavar="N")] = 1,
) -> Reply:
    """Filter, count and show the records."""
    from voc_hooks.operations.querying import query

    asked = query_of(theme, stance, text, where)
    return query(shell.obj, replace(asked, by=by, sort=sort), page)


@app.command()
def export(
    shell: Context,
    file: Annotated[str, Argument(metavar="FILE", help="It ends in .xlsx or .csv.")],
    theme: ThemeOption = None,
    stance: StanceOption = None,
    text: TextOption = None,
    where: WhereOption = None,
) -> Reply:
    """Write the coded records, with a 0/1 column for each theme."""
    from voc_hooks.operations.exporting import export

    return export(shell.obj, file, query_of(theme, stance, text, where))


@app.command()
def group(
    shell: Context,
    name: Annotated[str, Argument(metavar="[NAME]", help="Without it, all are listed.")] = "",
    where: Annotated[str, Argument(metavar="[FIELD=A|B]", help="Its values or ranges.")] = "",
    remove: Annotated[bool, Option("--remove", help="Remove the group.")] = False,
) -> Reply:
    """Name a group of values, for queries and conclusions."""
    from voc_hooks.operations.value_groups import group

    return group(shell.obj, name, where, remove=remove)


@app.command()
def drivers(
    shell: Context,
    outcome: Annotated[
        str | None, Option(metavar="FIELD", help="Numbers, or yes and no. By default the rating.")
    ] = None,
    where: WhereOption = None,
) -> Reply:
    """Show what each theme is worth in the rating, with the others held equal."""
    from voc_hooks.operations.drivers import drivers

    return drivers(shell.obj, outcome, Query(where=where or ()))


@app.command()
def report(
    shell: Context,
    conclusions: Annotated[
        str | None, Option(metavar="FILE|-", help="The model's conclusions, as JSON.")
    ] = None,
    digest: Annotated[
        bool, Option("--digest", help="Print what the conclusions are written from.")
    ] = False,
    stage: Annotated[
        int | None, Option(metavar="N", help="The stage of the digest that is summed up.")
    ] = None,
    stage_summary: Annotated[
        str | None, Option(metavar="FILE|-", help="That stage's summary.")
    ] = None,
    template: Annotated[
        list[str] | None,
        Option(
            metavar="FILE",
            help="Your .pptx, .docx, .html or .md template. `default` or `default:pptx` resets.",
        ),
    ] = None,
    real_names: Annotated[
        bool, Option("--real-names", help="Cite files by their own names, not as Interview 3.")
    ] = False,
) -> Reply:
    """Write the report as slides, a Word file, a web page, Markdown and a workbook."""
    from voc_hooks.operations import reporting
    from voc_hooks.schema.conclusions import Conclusions

    caller = shell.obj
    caller.task()
    return reporting.report(
        caller,
        None if conclusions is None else read_json(caller, conclusions, Conclusions),
        stage=stage,
        stage_summary=read_optional(caller, stage_summary),
        templates=template or (),
        with_digest=digest or caller.context is not None,
        real_names=real_names,
    )
