"""The workbook for reviewing labels, and its import."""

TEXT = {
    "sheet": "Review",
    "codebook": "Codebook",
    "guide": "How to",
    "column_id": "ID",
    "column_context": "Context",
    "column_text": "Text",
    "column_checked": "Checked",
    "column_theme": "Theme",
    "column_stance": "Stance",
    "column_definition": "Definition",
    "column_code": "Code",
    "column_group": "Group",
    "noise": "(noise)",
    "other": "(other)",
    "yes": "yes",
    "of_note": "Note: {text}",
    "of_question": "Question: {text}",
    "of_thread": "Earlier in the thread: {text}",
    "of_lead": "In reply to: {text}",
    "how": (
        "Each row is a record drawn at random, with its themes and stances.\nCorrect what is "
        "wrong: choose another theme or stance, clear a theme, or add one in a free pair of "
        "columns.\nChoose yes under Checked for every row that you have read, whether it was right "
        "or not. Only those rows measure the model.\nYou may sort, filter and add columns. Leave "
        "the ID as it is.\nSave the file, and tell Claude that you have checked it."
    ),
    "written": (
        "{count:# record|# records}, drawn at random, {count:is|are} in {path}. Correct the labels "
        "in Excel or WPS, mark every row that you have read as checked, save, and say so."
    ),
    "how_blind": (
        "Each row is a record drawn at random. The model's labels are left out, so that they "
        "cannot sway you.\nGive each record all its themes, each with a stance. A theme with no "
        "stance takes the model's, or else is neutral.\nChoose yes under Checked for every row "
        "that you have read. Only those rows measure the model.\nA checked row with no theme means "
        "that none fits. An empty row that is not checked changes nothing.\nYou may sort, filter "
        "and add columns. Leave the ID as it is.\nSave the file, and tell Claude that you have "
        "checked it."
    ),
    "written_blind": (
        "{count:# record|# records}, drawn at random, {count:is|are} in {path}, without the "
        "model's labels. Label them in Excel or WPS, mark every row that you have read as checked, "
        "save, and say so."
    ),
    "bad_size": "A review has 1 to {most:,} records.",
    "all_checked": "Every coded record has been checked.",
    "nothing_coded": (
        "Nothing is coded yet. To try a few first, prepare with sample 50 (--sample 50), and do "
        "those."
    ),
    "no_sheet": (
        "{path} has no sheet with the columns ID and Theme, so nothing was changed. Import a "
        "review's workbook, or the report's."
    ),
    "row": "- Row {row}: {cause}",
    "bad_id": "its ID, {value}, is no record's.",
    "other_text": "its text is not that of its ID. Were some columns sorted without the others?",
    "not_drawn": (
        "this record was drawn for no review. In the report's workbook, keep the hidden column was."
    ),
    "twice": "an earlier row has this ID, with other labels.",
    "bad_stance": "{value} is no stance.",
    "bad_theme": "{value} is not in the codebook. Add it there, and import again.",
    "imported": "The labels of {count:# record|# records} changed.",
    "problems": "{count:# row was|# rows were} left out:",
    "unmarked": (
        "{count:# changed row is|# changed rows are} not marked as checked. The corrections count, "
        "but do not measure the model."
    ),
}
