"""`claude-voc install`: add the plugin to Claude Code, and the command to the user's PATH."""

import subprocess
from dataclasses import dataclass
from pathlib import Path

from voc_hooks import __version__, locations
from voc_hooks.errors import VocError
from voc_hooks.launch import bundle, forward, host, interpreter, launcher
from voc_hooks.messages import say


@dataclass(frozen=True)
class Installed:
    message: str
    data: dict[str, object]


def install(language: str) -> Installed:
    """Add whichever of the plugin and the command is missing, and say what was done."""
    outcome = _install_plugin()
    command = launcher.place()
    command_added = _install_command(command, language)
    on_path = command.parent in launcher.path_folders()
    command_key = "launch.command_added" if command_added else "launch.command_present"
    lines = [
        say(language, f"launch.plugin_{outcome}", version=__version__),
        say(language, command_key, path=command),
    ]
    if bundle.BUNDLE.is_dir() and not _set_up_plugin():
        lines.append(say(language, "launch.libraries_later"))
    if not on_path:
        lines.append(
            say(language, "launch.not_on_path", command=launcher.path_advice(command.parent))
        )
    return Installed(
        "\n".join(lines),
        {
            "pluginAdded": outcome == "added",
            "pluginUpdated": outcome == "updated",
            "pluginPath": str(host.plugin_root()),
            "commandAdded": command_added,
            "commandPath": str(command),
            "onPath": on_path,
            "dataPath": str(host.plugin_data()),
        },
    )


def _install_plugin() -> str:
    """Add or update the plugin, and say which: "added", "updated" or "present"."""
    root = host.plugin_root()
    if root is None:
        if not host.find():
            raise VocError("launch.no_host")
        host.ask("plugin", "marketplace", "add", str(_marketplace()))
        host.ask("plugin", "install", forward.PLUGIN)
        return "added"
    # A plugin that came from elsewhere is the host's to update.
    is_from_this_wheel = bundle.BUNDLE.is_dir() and root.resolve() == bundle.home().resolve()
    if is_from_this_wheel and _unpack():
        host.ask("plugin", "update", forward.PLUGIN)
        return "updated"
    return "present"


def _marketplace() -> Path:
    """The folder to give the host as a marketplace: the wheel's, unpacked now, or this clone."""
    if bundle.BUNDLE.is_dir():
        _unpack()
        return bundle.home()
    folder = Path(locations.PACKAGE_PARENT)
    if not (folder / ".claude-plugin" / "marketplace.json").is_file():
        raise VocError("launch.no_plugin_files", folder=folder)
    return folder


def _unpack() -> bool:
    try:
        return bundle.unpack()
    except OSError as error:
        raise VocError("launch.setup_failed", folder=bundle.home(), reason=error) from error


def _install_command(command: Path, language: str) -> bool:
    """Write the launcher, unless another program's is there. Return whether it is new."""
    is_new = not command.exists()
    if is_new or launcher.is_ours(command):
        try:
            launcher.write(command, host.plugin_data(), language)
        except (OSError, ValueError) as error:
            raise VocError("launch.launcher_failed", path=command, reason=error) from error
    return is_new


def _set_up_plugin() -> bool:
    """Give the plugin its own Python and libraries now, and return whether that worked.

    A wheel's Python may be one that no later search would find.
    """
    try:
        interpreter.ensure(host.plugin_data())
        command = [host.plugin_command(host.plugin_root() or bundle.home()), "--version"]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL)
    except (OSError, ValueError):
        return False
    return done.returncode == 0
