"""Find the package's own modules by name. Python's general search for the forty that a hook loads is 3% of its time."""

from __future__ import annotations

import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence
    from importlib.machinery import ModuleSpec, SourceFileLoader
else:  # `importlib` would cost more than this saves.
    ModuleSpec, SourceFileLoader = type(__spec__), type(__spec__.loader)


class Finder:
    """For `sys.meta_path`. What it does not find is left to the usual search."""

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: object = None
    ) -> ModuleSpec | None:
        if not (path and name.startswith("voc_hooks.")):
            return None
        stem = f"{path[0]}{os.sep}{name.rpartition('.')[2]}"
        for file, folders in ((f"{stem}.py", None), (f"{stem}{os.sep}__init__.py", [stem])):
            if os.path.isfile(file):
                spec = ModuleSpec(name, SourceFileLoader(name, file), origin=file)
                spec.submodule_search_locations, spec.has_location = folders, True
                return spec
        return None
