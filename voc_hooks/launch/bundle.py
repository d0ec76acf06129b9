"""The plugin as a wheel carries it.

The host wants hooks/ and bin/ beside voc_hooks/, and a wheel can hold them only inside it. So
`install` lays the plugin out in a folder of its own, which also outlives the wheel's environment.
"""

from pathlib import Path

from voc_hooks import locations

PACKAGE = Path(locations.PACKAGE_PARENT, "voc_hooks")
BUNDLE = PACKAGE / "_plugin"


def home() -> Path:
    return Path(locations.config_dir(), "voc-hooks").absolute()


def unpack() -> bool:
    """Make the plugin's folder match this package, and return whether it differed.

    Running it again finishes a run that was killed.
    """
    sources = _sources()
    has_changed = False
    for target, source in sources.items():
        if not target.is_file() or target.read_bytes() != source.read_bytes():
            _copy(source, target)
            has_changed = True
    # The host keeps files of its own at the top and in .claude-plugin/.
    folders = {target.relative_to(home()).parts[0] for target in sources} - {".claude-plugin"}
    for folder in folders:
        for file in _files(home() / folder):
            if file not in sources:
                file.unlink()
                has_changed = True
    (home() / "bin" / "claude-voc").chmod(0o755)
    return has_changed


def _sources() -> dict[Path, Path]:
    """For each file that the plugin's folder should have, the package's file that it copies."""
    sources = {}
    for file in _files(PACKAGE):
        base = BUNDLE if BUNDLE in file.parents else PACKAGE.parent
        sources[home() / file.relative_to(base)] = file
    return sources


def _files(folder: Path) -> list[Path]:
    return [
        path for path in folder.rglob("*") if path.is_file() and path.parent.name != "__pycache__"
    ]


def _copy(source: Path, target: Path) -> None:
    """Replace one file. Windows would not rename the whole folder while a session runs from it."""
    target.parent.mkdir(parents=True, exist_ok=True)
    draft = target.with_name(f"{target.name}.tmp")
    draft.write_bytes(source.read_bytes())
    draft.replace(target)
