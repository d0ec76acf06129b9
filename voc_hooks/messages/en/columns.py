"""How columns and speakers are read, and how to correct that."""

TEXT = {
    "legend": "column|role (? is unsure)|filled|values",
    "none": "The material has no tables and no conversations.",
    "listed": "These are the roles of the columns.",
    "roles": (
        "A role is text, reply (the company's words), key, id, parent, person, date, likes, "
        "rating, attribute, private or ignore."
    ),
    "cut": "There is more. Ask for one file at a time.",
    "speakers": "{file}, speakers: {speakers}",
    "corrected": (
        "Corrected, for later runs too. Labels are kept. The task has {count:# unit|# units}."
    ),
    "unsure": "unsure, and read as {columns}.",
    "shifted": (
        "rows have more cells than the header has names, so the names may be over the wrong "
        "columns."
    ),
    "assumed_host": "{names} is taken for the interviewer, whose words are not counted.",
    "assumed_customers": (
        "no speaker is plainly the interviewer or the shop, so all count as customers."
    ),
    "more": "… and {count:,} more: see columns.",
    "how_to_correct": (
        "If one is wrong, correct it before any unit is read, in one call of columns: set "
        '["COLUMN=ROLE"] (--set), speaker ["NAME=author" or "NAME=customer"] or headerRows. '
        "{roles} Ask the user only what you cannot tell."
    ),
    "left_out": "Columns that are left out, as private or of no use: {columns}",
    "unknown_sheet": "There is no sheet named {sheet}. The sheets are: {known}",
    "unknown_file": "{file} is not one table or conversation of the task. These are: {known}",
    "unknown_speaker": "No one named {name} speaks in the material. The speakers are: {known}",
    "which_file": "Say which file is meant (--file): {known}",
    "bad_header_rows": "The rows above the data must number 0 to {most}.",
    "bad_pair": "“{given}” must be a name, an equals sign and one of: {known}",
    "shape_empty": "empty",
    "shape_flag": "yes or no",
    "shape_number": "numbers",
    "shape_range": "numbers from {low} to {high}",
    "shape_date": "dates",
    "shape_instant": "long numbers, perhaps times",
    "shape_link": "links",
    "shape_contact": "contacts or positions",
    "shape_code": "ids or codes",
    "shape_markup": "JSON or XML",
    "shape_choice": "{distinct:# value that repeats|# values that repeat}",
    "shape_ticks": "ticked options",
    "shape_sentences": "sentences",
    "shape_short": "{distinct:# short text|# different short texts}",
}
