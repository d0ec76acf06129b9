"""`claude-voc context …`: the codebook, and corrections of the labels."""

from typing import Annotated

import typer
from typer import Argument, Context, Option

from voc_hooks.cli.context.filters import (
    StanceOption,
    TextOption,
    ThemeOption,
    WhereOption,
    query_of,
)
from voc_hooks.cli.inputs import read_text
from voc_hooks.operations.reply import Reply

app = typer.Typer(rich_markup_mode=None)
themes_app = typer.Typer(rich_markup_mode=None)
app.add_typer(themes_app, name="themes")


@app.command()
def codebook(
    shell: Context,
    file: Annotated[
        str | None, Option("--set", metavar="FILE", help="Load a workbook, CSV or JSON.")
    ] = None,
    change: Annotated[
        str | None, Option(metavar="FILE|-", help="Add or change themes, in any form of --set.")
    ] = None,
    subjects: Annotated[
        str | None, Option(metavar="FILE|-", help="Load the brands, products or shops to compare.")
    ] = None,
    closed: Annotated[
        bool | None, Option("--closed/--open", help="Whether workers may add no theme.")
    ] = None,
    draft: Annotated[
        bool, Option("--draft", help="Make the next unit a sample to draft it from.")
    ] = False,
) -> Reply:
    """Show the codebook, or change it."""
    from voc_hooks.operations.codebook import codebook, draft_codebook

    if file == "-":  # Standard input can only hold lines of themes.
        change = file
        file = None
    themes = None
    if change == "-":
        themes = read_text(shell.obj, change)
        change = None
    written = None
    if subjects == "-":
        written = read_text(shell.obj, subjects)
        subjects = None
    reply = codebook(
        shell.obj,
        file,
        themes=themes,
        themes_file=change or None,
        closed=closed,
        subjects_file=subjects,
        subjects=written,
    )
    return draft_codebook(shell.obj) if draft else reply


@app.command()
def recode(
    shell: Context,
    names: Annotated[list[str], Argument(metavar="THEME...")],
    into: Annotated[
        list[str] | None, Option(metavar="'NAME: DEFINITION'", help="A theme to split them into.")
    ] = None,
    every_record: Annotated[
        bool, Option("--all", help="Look for them in every coded record.")
    ] = False,
) -> Reply:
    """Read the records of some themes again, and replace only those labels."""
    from voc_hooks.operations.recoding import recode

    return recode(shell.obj, names, into or (), every_record=every_record)


@app.command()
def facet(
    shell: Context,
    name: Annotated[
        str | None, Argument(metavar="NAME", help="Or 'NAME: QUESTION'. With none, list them.")
    ] = None,
    values: Annotated[
        list[str] | None,
        Option("--value", metavar="'VALUE: DEFINITION'", help="One of its answers."),
    ] = None,
    remove: Annotated[bool, Option("--remove", help="Remove the facet.")] = False,
) -> Reply:
    """Put a question to every record, such as who is speaking. It becomes a field of query."""
    from voc_hooks.operations.faceting import facets

    if name is None and not values and not remove:
        return facets(shell.obj, {})
    if remove:
        return facets(shell.obj, {name or "": None})
    return facets(shell.obj, {name or "": values or []})


@app.command()
def label(
    shell: Context,
    record: Annotated[str, Argument(metavar="ID", help="As a query shows it.")],
    theme: Annotated[str, Argument(metavar="THEME", help="A theme, noise, other or FACET=VALUE.")],
    stance: Annotated[
        str | None, Option(metavar="S", help="By default the one it has, or neutral.")
    ] = None,
    subject: Annotated[
        str | None, Option(metavar="NAME", help="The brand or product that it is about.")
    ] = None,
    remove: Annotated[bool, Option("--remove", help="Take the theme away.")] = False,
    instead_of: Annotated[
        str | None, Option(metavar="THEME", help="A theme or subject that it replaces.")
    ] = None,
) -> Reply:
    """Give one record a label of your own, which wins over the model's."""
    from voc_hooks.operations.labelling import label

    return label(
        shell.obj, record, theme, stance, subject=subject, remove=remove, instead_of=instead_of
    )


@app.command()
def spam(
    shell: Context,
    theme: ThemeOption = None,
    stance: StanceOption = None,
    text: TextOption = None,
    where: WhereOption = None,
    restore: Annotated[bool, Option("--restore", help="Count them again.")] = False,
    yes: Annotated[bool, Option("--yes", help="Even if they are most of the records.")] = False,
) -> Reply:
    """Set the records that a query finds aside, so that nothing counts them."""
    from voc_hooks.operations import spam

    asked = query_of(theme, stance, text, where)
    if restore:
        return spam.restore(shell.obj, asked)
    return spam.set_aside(shell.obj, asked, sure=yes)


@app.command()
def review(
    shell: Context,
    size: Annotated[int, Option(metavar="N", help="How many records to draw.")] = 50,
    file: Annotated[
        str | None, Option("--import", metavar="FILE", help="A review, or the report's workbook.")
    ] = None,
    blind: Annotated[bool, Option("--blind", help="Leave the model's labels out.")] = False,
) -> Reply:
    """Write a random sample to check in Excel, or import the corrections."""
    from voc_hooks.operations import importing, reviewing

    if file is None:
        return reviewing.review(shell.obj, size, is_blind=blind)
    return importing.import_review(shell.obj, file)


@app.command()
def undo(shell: Context) -> Reply:
    """Undo the last label, import, recode, facet, merge, spam or change of the codebook."""
    from voc_hooks.operations.labelling import undo

    return undo(shell.obj)


@themes_app.callback(invoke_without_command=True)
def themes(shell: Context) -> Reply | None:
    """List the themes, or merge or rename them."""
    from voc_hooks.operations.theming import themes

    return None if shell.invoked_subcommand else themes(shell.obj)


@themes_app.command()
def merge(
    shell: Context,
    names: Annotated[list[str], Argument(metavar="THEME...")],
    into: Annotated[str, Option(metavar="NAME", help="A theme, a new name, noise or other.")],
    definition: Annotated[
        str | None, Option(metavar="TEXT", help="Its definition from now on.")
    ] = None,
) -> Reply:
    """Count several themes as one. Merging a theme into its own name undoes it."""
    from voc_hooks.operations.theming import merge

    return merge(shell.obj, dict.fromkeys(names, into), definition)


@themes_app.command()
def rename(shell: Context, old: str, new: str) -> Reply:
    """Give a theme another name."""
    return merge(shell, [old], new)
