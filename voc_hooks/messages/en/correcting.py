"""What `columns` says of a correction or a confirmation, and why it refuses one."""

TEXT = {
    "confirmed": "{count:# layout is|# layouts are} confirmed.",
    "handed": "{count:# record|# records} of customers went to the company, such as {example}",
    "lost": "{count:# record|# records} lost, such as {example}",
    "gained": "{count:# record|# records} gained, such as {example}",
    "moved": "Tell the user that these figures have moved: {moves}.",
    "updated": (
        "The plugin was updated, and has read the folder again. Labels are kept. These figures "
        "have moved: {moves}."
    ),
    "figure_records": "records",
    "figure_people": "people",
    "figure_base": "base",
    "unmatched": (
        "No cell matches {rules}. It is kept for later files. A value must be the whole cell, or "
        "have * for the rest."
    ),
    "bad_map": "“{given}” must be written COLUMN:VALUE=VALUE, as in rating:good=4.",
    "unlike_stars": (
        "“{given}” must have as many * after = as before it, since each keeps one part of the cell."
    ),
    "bad_condition": "“{given}” must be written COLUMN=VALUE or COLUMN!=VALUE.",
    "bad_time_zone": "{name} is no time zone. Write it as UTC, +08:00 or America/New_York.",
    "bad_encoding": "{name} is no encoding. Common ones are utf-8, gb18030, big5, utf-16, cp1252.",
    "wrong_encoding": "{file} is not in that encoding, so nothing was changed. Try another.",
    "no_text_file": "An encoding is only for a file of text, such as a CSV, and none is meant.",
    "encoding_of_which": "Say which file has that encoding, as FILE=NAME or *.csv=NAME: {known}",
    "unknown_list": "No JSON file has a list named {name}. The lists that are read now: {known}",
    "repeat_apart": (
        "No table has all of {columns}. To give each layout its own, write LAYOUT/COLUMN."
    ),
    "role_taken": (
        "In one table, only {most:# column|# columns} can have the role {role}, and it is given "
        "to: {columns}"
    ),
}
