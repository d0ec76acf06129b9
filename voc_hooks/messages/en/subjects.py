"""Subjects: the brands, products or shops that labels name."""

TEXT = {
    "orders": (
        "After the stance, name the brand, with one label for each. In a comparison the winner "
        "gets + and the loser -: `3code-@{subject}“…”code+@{other}`. The code for a brand as a "
        "whole is *: `4*+@{subject}`. An unlisted model or nickname counts as its brand. A reply "
        "that names none means that of its thread or note. Name a new brand in full, and leave "
        "out @ where none is meant."
    ),
    "name_them": (
        "If the records speak of several brands or shops, give each a line @name|its nicknames "
        "above the labels, and end that of the user's own or client's with |own. Then name the "
        "brand after each stance, with one label for each: `3code-@Name“…”code+@Rival`. The code "
        "for a brand as a whole is *. Make no theme of a brand. Otherwise write no @."
    ),
    "another": "Rival",
    "of_row": "A label with no @ takes the subject that its row shows, so name only the others.",
    "known": "Subjects (@name|aliases):",
    "more": "New or changed subjects:",
    "not_listed": "… and {count:,} more.",
    "own": " (own)",
    "legend_parent": ">12^7 replies to 7, and otherwise to the line above.",
    "overall": "Overall opinion",
    "overall_definition": "An opinion on a brand, product or shop as a whole, and on no one aspect",
    "merge": (
        "Do not code this unit. Workers have proposed the subjects below. Merge each that is a "
        "model, a nickname or a misspelling of another into that brand, and one that is no brand "
        "into other. Save the merges as labels, with no summary, one a line: @name @name -> @name. "
        "Those that you leave out stay as they are."
    ),
    "recode": (
        "These records are coded, and now need their subjects. For each that speaks of a subject, "
        "give those labels with @. Write `rest other` for the others, which keep their labels. "
        "Save labels, and no summary."
    ),
    "recoded": "recoding the subjects",
    "recode_added": (
        "{count:# record|# records} will be read again for their subjects, in {units:# unit|# "
        "units}. No record loses a theme."
    ),
    "none_to_apply": "This task has no subjects to apply. Give the codebook a list of them first.",
    "apply": (
        "Records that are coded already were not read for these: {subjects}. To apply them, recode "
        "with `subjects` as the theme."
    ),
    "kept": "These subjects are not in the file, and stay since they are in use: {subjects}",
    "bad_list": (
        "{path} is neither a JSON list of subjects nor lines of name|aliases, so nothing was "
        "changed: {line}"
    ),
    "no_subject_column": (
        "{path} needs a table with the column subject, and perhaps aliases and own. Its columns "
        "are: {columns}"
    ),
    "bad_row": "{path}, row {row}, is not a subject, so nothing was changed: {cause}",
    "empty": "{path} holds no subject, so nothing was changed.",
    "twice": "In {path}, {word} stands for two subjects, so nothing was changed: {subjects}",
    "column": "Subject",
    "bad_subject": "{value} is not a subject. Add it to the codebook's subjects first.",
    "how_to_review": (
        "A label's subject is the brand, product or shop that it is about. Leave it empty where "
        "none is meant. A theme that is said of two subjects takes two labels."
    ),
    "agreement": "Where a subject is named, they agree on it in {same}.",
    "which_subject": "This record has {theme} for several subjects. Name one: {subjects}",
    "unknown_subject": "There is no subject named {subject}. The subjects are: {known}",
    "no_subjects": (
        "This task has no subjects, so none is named {subject}. If a column names them, call "
        'columns with set ["COLUMN=subject"]. Otherwise call codebook with subjects, a line '
        "name|aliases for each brand, and |own after the client's. Then call recode with themes "
        '["subjects"], which reads the records again. (Commands: context columns --set, context '
        "codebook --subjects -, context recode subjects.)"
    ),
}
