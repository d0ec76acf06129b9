"""The coded data: the answers of `context export`, and the words in its files."""

TEXT = {
    "written": "Exported {count:# record|# records} to {path}",
    "legend_within": "Its last sheet explains the columns.",
    "legend_beside": "The columns are explained in {path}",
    "other_name": (
        "{path} or its notes are there already, and are no unedited export, so they were left as "
        "they are."
    ),
    "uncoded": (
        "{count:# record is|# records are} not coded, and the themes' cells are empty there."
    ),
    "held_back": (
        "Held back, since they may name people: {columns}. To export them, confirm the reading "
        "with columns."
    ),
    "left_out": (
        "A sheet is too narrow for {count:,} of the columns that pair themes, stances and "
        "subjects. The column “Labels” has every pairing."
    ),
    "long_xlsx": "The rows go on in a further sheet after every {most:,}.",
    "long_csv": (
        "Excel shows only about {most:,} rows of a CSV file. To see them all, export as .xlsx."
    ),
    "bad_suffix": "Cannot export to {path}. Give a file name that ends in .xlsx or .csv.",
    "outside": (
        "Cannot export to {path}, which is outside the project or among its settings. Give a plain "
        "name, such as coded.xlsx."
    ),
    "only_filters": (
        "An export has a row for each record, so it takes only filters. Leave out by, sort, "
        "drivers and outcome."
    ),
    "no_records": "No record matches, so nothing was exported. Try wider filters.",
    "too_wide": (
        "The export would have {count:,} columns, and a sheet holds {most:,}. Give the columns "
        "that you do not need the role ignore."
    ),
    "in_use": "{path} is open in another program. Close it, or export under another name.",
    "is_own": (
        "Coded records that were exported. To read it as material, delete its column “In base” and "
        "the sheet that explains the columns."
    ),
    "are_own": "Not read, since they are exports of coded records: {files}",
    "sheet_data": "Coded data",
    "sheet_legend": "Columns",
    "legend_file": "columns",
    "legend_column": "Column or note",
    "legend_meaning": "What it means in the coded data",
    "note_scope": "[Records]",
    "note_base": "[Base]",
    "note_counting": "[Counting]",
    "note_shares": "[Shares]",
    "note_sample": "[Sample]",
    "note_left_out": "[Left out]",
    "note_csv": "[CSV]",
    "all_records": "All customers' records, one a row: {count:,}.",
    "some_records": "The records that match {filters}, one a row: {count:,}.",
    "base": (
        "Shares are taken of {records:# record|# records} by {people:# person|# people}. A filter "
        "on themes, stances, subjects or words does not narrow the base."
    ),
    "base_of_records": (
        "Shares are taken of {records:# record|# records}. The sample has only some of each "
        "person's records, so it gives no share of people."
    ),
    "how_to_count": (
        "In a pivot table, filter “In base” to 1. The sum of a 0/1 column is its number of "
        "records. For people, filter that column to 1 and take the distinct count of “Person no.”. "
        "An empty cell is not 0: the record was not coded."
    ),
    "shares": (
        "A model gave the labels, except where a person corrected them. After a review, the "
        "report's shares also allow for the errors that it found, so they may differ from shares "
        "worked out here. The counts are the same."
    ),
    "sample": (
        "Only a sample was coded. The other records have empty cells, and the report's shares are "
        "estimates for them all."
    ),
    "csv": (
        "So that Excel keeps text as it is, a text that starts with =, +, - or @ has an apostrophe "
        "in front, and one that looks like a number or a date has a tab at its end."
    ),
    "platform_id": "Platform ID",
    "about_platform_id": (
        "The record's own id in the source file. It is empty where the file gives none."
    ),
    "text": "Text",
    "about_text": (
        "The words, with contact details masked. A text of over 16,000 characters is cut, and ends "
        "in “…”."
    ),
    "date": "Date",
    "about_date": "The day on which it was written.",
    "time": "Time",
    "about_time": "When it was said in its conversation.",
    "rating": "Rating",
    "about_rating": "The writer's rating.",
    "likes": "Likes",
    "about_likes": "Its likes.",
    "question": "Question",
    "about_question": "The question that it answers.",
    "note": "Note",
    "about_note": "The title of the note or post that it belongs to.",
    "note_id": "Note ID",
    "about_note_id": "The id of that note or post.",
    "link": "Link",
    "about_link": (
        "The address of its note or post, where the material has one. Tokens and tracking "
        "parameters are removed, so a site may ask you to sign in or to use its app."
    ),
    "keyword": "Search keyword",
    "about_keyword": "The search that found its note.",
    "file": "Source file",
    "about_file": "The file that it comes from, named as in the report.",
    "sheet": "Sheet",
    "about_sheet": "Its sheet in that file.",
    "row": "Row",
    "about_row": "Its row or paragraph in that file.",
    "record": "Record ID",
    "about_record": (
        "It is the same in every export and in the report's workbook. Use it to join files, or to "
        "ask for a correction."
    ),
    "wave": "Wave",
    "about_wave": "The delivery of material in which it first arrived.",
    "person": "Person no.",
    "about_person": (
        "One person's records have the same number, which names no account and holds only within "
        "this file. A record with no known writer counts as one person."
    ),
    "status": "Counted as",
    "about_status": "Whether it is counted, or why it is not.",
    "in_base": "In base",
    "about_in_base": (
        "1 for a customer's record that was coded and is not noise. Shares are taken of these."
    ),
    "labels": "Labels",
    "about_labels": "All its labels in words, each as theme | subject | stance.",
    "status_voice": "Counted",
    "status_uncoded": "Not coded",
    "status_noise": "Noise",
    "status_spam": "Set aside",
    "status_author": "Author's comment",
    "status_note": "Note's own text",
    "own_column": "{name} (column)",
    "about_attribute": "A column of the source file. Several values are joined by semicolons.",
    "about_option": "1 if “{name}” includes “{option}”. It is empty where that column is.",
    "about_facet": (
        "A question that the model answered for each record of the base. It is empty where it was "
        "not asked."
    ),
    "any_stance": "Stance: {name}",
    "any_subject": "Subject: {name}",
    "flag_theme": "Theme. 1 if the record speaks of “{theme}”.",
    "flag_other": "1 if the record says something that fits no theme.",
    "flag_stance": "1 if its stance on any theme is “{stance}”.",
    "flag_subject": "1 if it speaks of {subject}.",
    "flag_theme_stance": "1 if its stance on “{theme}” is “{stance}”.",
    "flag_stance_subject": "1 if its stance on {subject}, in any theme, is “{stance}”.",
    "flag_theme_subject": "1 if it speaks of “{theme}” with regard to {subject}.",
    "flag_theme_stance_subject": (
        "1 if its stance on “{theme}” with regard to {subject} is “{stance}”."
    ),
}
