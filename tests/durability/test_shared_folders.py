"""Folders that several sessions write to at once."""

import os

from voc_hooks.store import disk


def test_the_newest_files_are_kept_though_a_draft_vanishes_meanwhile(tmp_path, monkeypatch):
    for age, name in enumerate(["draft", "new", "middle", "old"]):
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1000 - age, 1000 - age))
    listing = list(os.scandir(tmp_path))
    (tmp_path / "draft").unlink()
    with monkeypatch.context() as patch:
        patch.setattr(os, "scandir", lambda folder: listing)
        disk.keep_newest(str(tmp_path), 2)
    assert sorted(os.listdir(tmp_path)) == ["middle", "new"]
