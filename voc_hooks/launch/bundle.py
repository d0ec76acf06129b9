"""The plugin as a wheel carries it.

The host wants hooks/ and bin/ beside voc_hooks/, and a wheel can hold them only inside it. So `install` lays the plugin
out in a folder of its own, which also outlives the environment that the wheel is in.
"""

from pathlib import Path

from voc_hooks import locations

PACKAGE = Path(locations.PACKAGE_PARENT, "voc_hooks")
BUNDLE = PACKAGE / "_plugin"


def home() -> Path:
    return Path(locations.config_dir(), "voc-hooks").absolute()


def unpack() -> bool:
    """Make the folder match this package, and return whether it differed. Running it again finishes a killed run."""
    wanted = {home() / file.relative_to(BUNDLE): file for file in _files(BUNDLE)}
    code = (file for file in _files(PACKAGE) if BUNDLE not in file.parents)
    wanted |= {home() / file.relative_to(PACKAGE.parent): file for file in code}
    changed = [target for target, source in wanted.items() if _copy(source, target)]
    # The host keeps files of its own at the top and in .claude-plugin/.
    folders = {target.relative_to(home()).parts[0] for target in wanted} - {".claude-plugin"}
    dropped = [file for folder in folders for file in _files(home() / folder) if file not in wanted]
    for file in dropped:
        file.unlink()
    (home() / "bin" / "claude-voc").chmod(0o755)
    return bool(changed or dropped)


def _files(folder: Path) -> list[Path]:
    return [
        path for path in folder.rglob("*") if path.is_file() and path.parent.name != "__pycache__"
    ]


def _copy(source: Path, target: Path) -> bool:
    """File by file, since sessions may be running from the folder, and Windows would not rename it then."""
    content = source.read_bytes()
    if target.is_file() and target.read_bytes() == content:
        return False
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{target.name}.tmp")
    draft.write_bytes(content)
    draft.replace(target)
    return True
