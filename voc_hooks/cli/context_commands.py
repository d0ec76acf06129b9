"""`claude-voc context …`: the workflow."""

import sys
from typing import Annotated, Literal

import typer
from typer import Argument, Context, Option

from voc_hooks.cli import coding_commands
from voc_hooks.cli.inputs import read_json, read_optional
from voc_hooks.errors import VocError
from voc_hooks.operations.reply import Reply
from voc_hooks.printable import printable

app = typer.Typer(help="Work through a task, one unit at a time.", rich_markup_mode=None)
app.add_typer(coding_commands.app)


@app.command()
def prepare(
    shell: Context,
    root: Annotated[str, Option(metavar="DIR", help="The folder of material.")],
    task: Annotated[str, Option(metavar="NAME", help="The task's name. It decides the language.")],
    question: Annotated[
        str | None, Option(metavar="TEXT", help="What the user wants answered.")
    ] = None,
    group_by: Annotated[
        str | None, Option(metavar="COLUMN", help="The column that says the unit; '' undoes it.")
    ] = None,
    include: Annotated[
        list[str] | None,
        Option(metavar="PATH|ID", help="Read what was left out. A hidden sheet is PATH#SHEET."),
    ] = None,
    yes: Annotated[
        bool, Option("--yes", help="The folder is material, though it looks like code.")
    ] = False,
    new: Annotated[
        bool, Option("--new", help="Start another task on this folder, and set its first aside.")
    ] = False,
    sample: Annotated[
        int | None, Option(metavar="N", help="Code a random sample of records; 0 is the rest.")
    ] = None,
    wave: Annotated[
        str | None, Option(metavar="NAME", help="Name the wave of the new material, or the latest.")
    ] = None,
) -> Reply:
    """Find the units in a folder. Preparing again keeps progress."""
    from voc_hooks.operations.prepare import prepare

    return prepare(
        shell.obj,
        root,
        task,
        question,
        group_by,
        include=include or (),
        sure=yes,
        new=new,
        sample=sample,
        wave=wave,
    )


@app.command()
def columns(
    shell: Context,
    file: Annotated[str | None, Option(metavar="PATH", help="Only this file.")] = None,
    sheet: Annotated[str | None, Option(metavar="NAME", help="Only this sheet.")] = None,
    roles: Annotated[
        list[str] | None, Option("--set", metavar="COLUMN=ROLE", help="Correct a column.")
    ] = None,
    header_rows: Annotated[
        int | None, Option(metavar="N", help="The rows that stand above the data.")
    ] = None,
    speaker: Annotated[
        list[str] | None, Option(metavar="NAME=VOICE", help="customer or author.")
    ] = None,
    maps: Annotated[
        list[str] | None, Option("--map", metavar="COLUMN:VALUE=VALUE", help="Replace a value.")
    ] = None,
    drops: Annotated[
        list[str] | None, Option("--drop", metavar="COLUMN=VALUE", help="Drop such rows or texts.")
    ] = None,
    replies: Annotated[
        list[str] | None, Option("--reply", metavar="COLUMN=VALUE", help="These are the company's.")
    ] = None,
    repeat: Annotated[
        list[str] | None, Option("--repeat", metavar="COLUMN", help="What makes a repeat.")
    ] = None,
    lists: Annotated[
        list[str] | None, Option("--list", metavar="NAME", help="The JSON list of records.")
    ] = None,
    encodings: Annotated[
        list[str] | None, Option("--encoding", metavar="[FILE=]NAME", help="Such as gb18030.")
    ] = None,
    time_zone: Annotated[
        str | None, Option(metavar="ZONE", help="For the days of Unix and UTC times.")
    ] = None,
    resets: Annotated[
        list[str] | None,
        Option("--reset", metavar="COLUMN", help="Take corrections back; * for all."),
    ] = None,
    confirm: Annotated[bool, Option("--confirm", help="The reading is right.")] = False,
) -> Reply:
    """Show how columns and speakers are read, and correct or confirm that."""
    from voc_hooks.operations.columns import check_reading
    from voc_hooks.operations.correcting.request import Request

    request = Request(
        file=file,
        sheet=sheet,
        encodings=encodings or (),
        lists=lists or (),
        header_rows=header_rows,
        resets=resets or (),
        roles=roles or (),
        maps=maps or (),
        drops=drops or (),
        replies=replies or (),
        repeat=repeat or (),
        speakers=speaker or (),
        time_zone=time_zone,
        confirm=confirm,
    )
    return check_reading(shell.obj, request)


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
    theme: Annotated[str | None, Option(metavar="T", help="Only records with this theme.")] = None,
    stance: Annotated[str | None, Option(metavar="S", help="Only with this stance.")] = None,
    text: Annotated[
        list[str] | None, Option(metavar="WORD", help="Only with any of these words.")
    ] = None,
    where: Annotated[
        list[str] | None, Option(metavar="FIELD=VALUE", help="A value, A|B, or a range: 0..6.")
    ] = None,
    by: Annotated[
        list[str] | None, Option(metavar="FIELD", help="Count in groups. Give two for a cross-tab.")
    ] = None,
    sort: Annotated[
        Literal["likes", "date"] | None, Option(help="The most liked or the latest first.")
    ] = None,
    page: Annotated[int, Option(metavar="N")] = 1,
) -> Reply:
    """Filter, count and show the records."""
    from voc_hooks.analysis.query import Query
    from voc_hooks.operations.querying import query

    return query(shell.obj, Query(theme, stance, text or (), where or (), by, sort), page)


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
    where: Annotated[
        list[str] | None, Option(metavar="FIELD=VALUE", help="Only among these records.")
    ] = None,
) -> Reply:
    """Show what each theme is worth in the rating, with the others held equal."""
    from voc_hooks.analysis.query import Query
    from voc_hooks.operations.drivers import drivers

    return drivers(shell.obj, outcome, Query(where=where or ()))


@app.command()
def watch(shell: Context) -> Reply:
    """Prepare again whenever material arrives, until Ctrl-C."""
    import signal
    import threading

    from voc_hooks.operations.watch import watch

    stop = threading.Event()
    stream = sys.stderr if shell.obj.wants_json else sys.stdout
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    return watch(shell.obj, lambda line: print(printable(line), file=stream, flush=True), stop)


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
        list[str] | None, Option(metavar="FILE", help="A .md or .html template of yours.")
    ] = None,
    real_names: Annotated[
        bool, Option("--real-names", help="Cite files by their own names, not as Interview 3.")
    ] = False,
) -> Reply:
    """Write the report as Markdown, a web page and a workbook."""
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


@app.command()
def handoff(shell: Context) -> Reply:
    """Write the handoff now, and give the prompt for a new session."""
    from voc_hooks.operations import overview

    return overview.handoff(shell.obj)


@app.command()
def status(shell: Context) -> Reply:
    """Say where the task stands."""
    from voc_hooks.operations import overview

    return overview.status(shell.obj)


@app.command()
def note(
    shell: Context,
    kind: Annotated[str, Argument(help="constraint, decision, ruled-out, failure or done.")],
    text: Annotated[list[str], Argument(help="What to keep.")],
) -> Reply:
    """Keep something that every handoff must repeat."""
    from voc_hooks.operations import control

    return control.note(shell.obj, kind, " ".join(text))


@app.command()
def auto(shell: Context, switch: Annotated[str, Argument(metavar="on|off")]) -> Reply:
    """Have workers do all the remaining units, with nothing more to type."""
    from voc_hooks.operations import control

    return control.set_auto(shell.obj, switch)


@app.command()
def pause(shell: Context) -> Reply:
    """Open every file until `resume`. The budget still holds."""
    from voc_hooks.operations import control

    return control.set_paused(shell.obj, True)


@app.command()
def resume(shell: Context) -> Reply:
    """Close the raw files again after `pause`."""
    from voc_hooks.operations import control

    return control.set_paused(shell.obj, False)


@app.command()
def close(shell: Context) -> Reply:
    """Set the task aside, whole. Preparing its folder brings it back."""
    from voc_hooks.operations import control

    return control.close(shell.obj)


@app.command()
def allow(shell: Context, path: Annotated[str, Argument(help="The closed file.")]) -> Reply:
    """Open one closed file to the calling context."""
    from voc_hooks.operations import control

    return control.allow(shell.obj, path)


@app.command()
def reopen(
    shell: Context, unit: Annotated[str, Argument(metavar="ID", help="The finished unit.")]
) -> Reply:
    """Make a finished unit pending. Its summary is kept until it is replaced."""
    from voc_hooks.operations import control

    return control.reopen(shell.obj, unit)
