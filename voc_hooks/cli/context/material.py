"""`claude-voc context …`: bring the material in, and correct how it is read."""

import sys
from typing import Annotated

import typer
from typer import Context, Option

from voc_hooks.operations.reply import Reply
from voc_hooks.printable import printable

app = typer.Typer(rich_markup_mode=None)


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
        list[str] | None,
        Option("--map", metavar="COLUMN:VALUE=VALUE", help="Replace a value, as in stars:good=4."),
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
