"""The hooks' shortcut finds what Python's own search does."""

import pkgutil
from importlib.util import find_spec

import voc_hooks
from voc_hooks.hooks.finder import Finder


def test_every_module_is_found_where_python_finds_it():
    names = [module.name for module in pkgutil.walk_packages(voc_hooks.__path__, "voc_hooks.")]
    assert "voc_hooks.messages.zh.guard" in names
    for name in names:
        folders = find_spec(name.rpartition(".")[0]).submodule_search_locations
        found = Finder().find_spec(name, folders)
        found.cached = None  # It is worked out again when it is asked for.
        assert found == find_spec(name)


def test_anything_else_is_left_to_python():
    assert Finder().find_spec("voc_hooks.missing", voc_hooks.__path__) is None
    assert Finder().find_spec("other.errors", voc_hooks.__path__) is None
