"""`claude-voc context …`: see where the task stands, and steer it."""

from typing import Annotated

import typer
from typer import Argument, Context

from voc_hooks.operations.reply import Reply

app = typer.Typer(rich_markup_mode=None)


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
