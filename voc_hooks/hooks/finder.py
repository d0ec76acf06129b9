"""Find the package's own modules by name. Python's general search costs a hook 3% of its time."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec, SourceFileLoader
else:  # `importlib` would cost more than this saves.
    ModuleSpec = type(__spec__)
    SourceFileLoader = type(__spec__.loader)


class Finder:
    """For `sys.meta_path`. What it does not find is left to the usual search."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith("voc_hooks.")):
            return None
        stem = f"{path[0]}{os.sep}{name.rpartition('.')[2]}"
        if os.path.isfile(f"{stem}.py"):
            return _spec(name, f"{stem}.py", folders=None)
        if os.path.isfile(f"{stem}{os.sep}__init__.py"):
            return _spec(name, f"{stem}{os.sep}__init__.py", folders=[stem])
        return None


def _spec(name: str, file: str, folders: list[str] | None) -> ModuleSpec:
    spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
    spec.submodule_search_locations = folders
    spec.has_location = True
    spec.cached = ""  # Or the bytecode's path is worked out twice, once just for `__cached__`.
    return spec
