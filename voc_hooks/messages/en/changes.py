"""Changes that can be undone."""

TEXT = {
    "saved_again": "saving {unit} again",
    "imported": "importing {path}",
    "labelled": "changing {theme} on “{text}”",
    "recoded": "recoding {themes}",
    "codebook": "changing the codebook",
    "merged": "merging or renaming {themes}",
    "unknown_record": (
        "The material has no record with the id {record}. A query shows each record's id."
    ),
    "no_such_label": "This record does not have {theme}, so nothing was changed. It has: {labels}",
    "now_has": "“{text}” now has: {labels}. No later coding overrules what you changed.",
    "nothing_to_undo": "There is no change to undo.",
    "undone": "Undone: {words}.",
    "moved_on": (
        "{count:# record has|# records have} been coded again since, and keep those labels."
    ),
}
