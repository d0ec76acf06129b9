"""How columns and speakers are read, and how to correct that."""

TEXT = {
    "none": "The material has no tables and no conversations.",
    "listed": "These are the roles of the columns.",
    "corrected": (
        "Corrected, for later runs too. Labels are kept. The task has {count:# unit|# units}."
    ),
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
