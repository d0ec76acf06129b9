"""The files that belong in no unit: what a chat app puts beside its messages, and our exports."""

import posixpath

from voc_hooks.material.layout import PlacedFile
from voc_hooks.material.readers.failures import NO_ONES_WORDS
from voc_hooks.material.reading.own_exports import OWN_EXPORT

# Beside its first page, Telegram puts the pages' styles and icons, and its owner's portraits.
_FIRST_PAGES = ("messages.html", "export_results.html")
_PAGE_FOLDERS = ("css", "js", "images", "profile_pictures")


def wordless_files(files: list[PlacedFile]) -> dict[PlacedFile, str]:
    """Each such file, with the reason why it is passed over."""
    reasons = {}
    page_folders: set[str] = set()
    for file in files:
        if file.facts.get("unreadable") in (NO_ONES_WORDS, OWN_EXPORT):
            reasons[file] = file.facts["unreadable"]
        elif file.facts.get("hasOnlyNotices"):
            reasons[file] = "accounts.only_notices"
        folder, name = posixpath.split(file.path)
        if name in _FIRST_PAGES and (file in reasons or "isTalk" in file.facts):
            page_folders.update(posixpath.join(folder, each) for each in _PAGE_FOLDERS)
    for file in files:
        if posixpath.dirname(file.path) in page_folders:
            reasons[file] = "accounts.junk"
    return reasons
