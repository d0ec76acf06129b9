import py_compile
import sys
from pathlib import Path

from voc_hooks import locations
from voc_hooks.launch import bytecode


def compiled(source):
    source.parent.mkdir(parents=True, exist_ok=True)
    source.touch()
    return Path(py_compile.compile(source))


def test_only_the_bytecode_in_use_is_kept(tmp_path, monkeypatch):
    hooks_data = tmp_path / "data"
    monkeypatch.setenv("CLAUDE_PLUGIN_DATA", str(hooks_data))
    monkeypatch.setenv("VOC_DATA", str(tmp_path / "elsewhere"))
    monkeypatch.setattr(sys, "pycache_prefix", str(hooks_data / "bytecode"))
    monkeypatch.setattr(locations, "PACKAGE_PARENT", str(tmp_path / "cache/new"))
    current = compiled(tmp_path / "cache/new/voc_hooks/__init__.py")
    standard = compiled(tmp_path / "lib/json/__init__.py")
    library = compiled(hooks_data / "libraries/pins-2/rich/__init__.py")
    earlier = compiled(tmp_path / "cache/old/voc_hooks/__init__.py")
    removed_library = compiled(tmp_path / "gone/libraries/pins-1/rich/__init__.py")

    bytecode.prune()

    assert current.exists() and standard.exists() and library.exists()
    assert not earlier.parent.parent.exists()
    assert not removed_library.exists()
