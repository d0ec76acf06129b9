"""The top-level commands.

Each imports its operation only when it runs, since the model calls the CLI often.
"""

from typing import Annotated

import typer
from typer import Argument, Context, Option

from voc_hooks import __version__
from voc_hooks.cli.context import coding, control, material, results, units
from voc_hooks.cli.inputs import host_status, read_text
from voc_hooks.operations.reply import Reply

app = typer.Typer(
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
context_app = typer.Typer(help="Work through a task, one unit at a time.", rich_markup_mode=None)
for part in (material, units, results, control, coding):
    context_app.add_typer(part.app)
app.add_typer(context_app, name="context")


@app.callback(invoke_without_command=True)
def options(
    version: Annotated[bool, Option("--version", help="Print the version.")] = False,
) -> Reply | None:
    """Work through any folder without overflowing the context.

    End any command with --json for one JSON object.
    """
    return Reply(__version__, {"version": __version__}) if version else None


@app.command()
def hook(
    shell: Context,
    event: Annotated[str, Argument(help="PreToolUse, PostToolUse, Stop, SessionStart, …")],
    tool: Annotated[
        str | None, Option(metavar="NAME", help="By default Read, or Bash with --command.")
    ] = None,
    path: Annotated[
        str | None, Option(metavar="FILE", help="The file that the tool is given.")
    ] = None,
    command: Annotated[
        str | None, Option(metavar="TEXT", help="The shell command, or Grep's pattern.")
    ] = None,
    used: Annotated[
        int | None, Option(metavar="TOKENS", min=0, max=10**9, help="What the context holds.")
    ] = None,
    payload: Annotated[
        str | None, Option(metavar="FILE|-", help="The host's JSON payload.")
    ] = None,
) -> Reply:
    """Show what a hook would do. It runs the real decision code, and changes nothing."""
    from voc_hooks.cli.dry_run import dry_run

    given = None if payload is None else read_text(shell.obj, payload).encode()
    return dry_run(
        shell.obj, event, tool=tool, path=path, command=command, used=used, payload=given
    )


@app.command()
def budget(
    shell: Context,
    transcript: Annotated[
        str | None, Option(metavar="FILE", help="By default the project's latest session.")
    ] = None,
    forget: Annotated[bool, Option("--forget", help="Drop the limit that was learned.")] = False,
) -> Reply:
    """Show a context's use, budget and limit, and what fills it."""
    from voc_hooks.operations.budget import budget

    return budget(shell.obj, transcript, forget=forget)


@app.command()
def tokens(
    shell: Context,
    files: Annotated[list[str], Argument(metavar="FILE...")],
    model: Annotated[str | None, Option(metavar="ID", help="By default ANTHROPIC_MODEL.")] = None,
    exact: Annotated[
        bool, Option("--exact", help="Count with tiktoken, which is exact for GPT models.")
    ] = False,
) -> Reply:
    """Estimate what files cost."""
    from voc_hooks.operations.tokens import tokens

    return tokens(shell.obj, files, model, exact=exact)


@app.command()
def statusline(shell: Context) -> Reply:
    """Print one line for Claude Code's status bar, from the JSON on standard input."""
    from voc_hooks.operations.budget import statusline

    return statusline(shell.obj, host_status())


@app.command()
def mcp() -> int:
    """Serve the MCP tools on standard input and output. The plugin starts this by itself."""
    from voc_hooks.mcp.server import main

    try:
        main()
    except* BrokenPipeError:  # A short session may end before the handshake does.
        pass
    return 0


@app.command()
def demo(shell: Context) -> Reply:
    """Show the plugin at work in a scratch folder, with no model and no key."""
    from voc_hooks.cli.demo.main import demo

    return demo(shell.obj.language)


@app.command()
def doctor(
    shell: Context,
    fix: Annotated[bool, Option("--fix", help="Make the repairs that it offers.")] = False,
) -> Reply:
    """Check the install, the limit and the task's files, and say how to fix each fault."""
    from voc_hooks.doctor.main import doctor

    return doctor(shell.obj.project, fix=fix)


@app.command()
def install(shell: Context) -> Reply:
    """Add whichever is missing: the plugin in Claude Code, or this command on your PATH."""
    from voc_hooks.launch.install import install

    installed = install(shell.obj.language)
    return Reply(installed.message, installed.data)
