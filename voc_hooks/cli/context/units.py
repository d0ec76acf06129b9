"""`claude-voc context …`: take a unit, read it and save it."""

from typing import Annotated, Literal

import typer
from typer import Context, Option

from voc_hooks.cli.inputs import read_optional
from voc_hooks.errors import VocError
from voc_hooks.operations.reply import Reply

app = typer.Typer(rich_markup_mode=None)


@app.command("next")
def next_unit(
    shell: Context,
    unit: Annotated[
        str | None, Option(metavar="ID", help="This unit, in place of the next.")
    ] = None,
    take: Annotated[
        bool, Option("--take", help="Take it from a context that seems alive.")
    ] = False,
) -> Reply:
    """Take a unit. Asking twice gives the same one."""
    from voc_hooks.operations import units

    return units.next_unit(shell.obj, unit, take=take)


@app.command()
def read(
    shell: Context,
    unit: Annotated[str | None, Option(metavar="ID", help="By default the current unit.")] = None,
    page: Annotated[
        int | None, Option(metavar="N", help="By default the first that no draft covers.")
    ] = None,
) -> Reply:
    """Read a page of a unit's pack."""
    from voc_hooks.operations import reading

    return reading.read(shell.obj, unit, page)


@app.command()
def ocr(
    shell: Context,
    unit: Annotated[str | None, Option(metavar="ID", help="By default the current unit.")] = None,
) -> Reply:
    """Add the text of a unit's pictures to its pack. Needs the optional OCR extra."""
    from voc_hooks.operations.recognise import recognise

    return recognise(shell.obj, unit)


@app.command()
def checkpoint(
    shell: Context,
    unit: Annotated[str, Option(metavar="ID", help="The unit that was read.")],
    summary: Annotated[
        str | None, Option(metavar="FILE|-", help="Its summary, in Markdown.")
    ] = None,
    labels: Annotated[
        str | None, Option(metavar="FILE|-", help="Its labels, in lines: 3,7 price-")
    ] = None,
    status: Annotated[
        Literal["completed", "in_progress", "skipped"], Option(help="Its status now.")
    ] = "completed",
    findings: Annotated[
        str | None, Option(metavar="FILE|-", help="Its findings, as a JSON list.")
    ] = None,
) -> Reply:
    """Check a unit's summary and findings, save them, and update the state and the handoff."""
    from voc_hooks.operations.saving import checkpoint

    shell.obj.task()
    if [summary, findings, labels].count("-") > 1:
        raise VocError("evidence.one_stdin")
    summary_text = read_optional(shell.obj, summary) or ""
    findings_json = read_optional(shell.obj, findings)
    label_lines = read_optional(shell.obj, labels)
    return checkpoint(shell.obj, unit, summary_text, status, findings_json, labels=label_lines)
