"""What `prepare` found, or why it stopped."""

TEXT = {
    "missing_folder": (
        "There is no folder at {path}. Check the name, and that it is in the project."
    ),
    "not_a_folder": "{path} is a file. Give the folder that holds it.",
    "home_folder": (
        "{path} holds your whole home folder. Put the material in a folder of its own, and give "
        "that."
    ),
    "own_folder": (
        "{path} holds settings or voc's own files, not material. Give the folder that holds the "
        "material."
    ),
    "code_repository": (
        "{path} looks like a code repository ({code} of its {count} files are source code). Ask "
        "the user which folder holds the material. If they do mean this one, run the command again "
        "with --yes."
    ),
    "empty_task_name": "The task needs a name.",
    "denied_folder": (
        "No units were found: deny rules in Claude Code's settings forbid reading the material in "
        "{path} ({files}). Only the user may change them, with /permissions."
    ),
    "empty_folder": (
        "No units were found: {path} holds no material ({skipped} system or temporary files were "
        "skipped)."
    ),
    "first": "The first is {unit}.",
    "nothing_new": "Nothing in the folder is new or changed.",
    "kept": "Progress is kept: {done} completed.",
    "next": "Next is {unit}.",
    "stale": (
        "The material of {count:# finished unit|# finished units} has changed. What is new will be "
        "read: {units}"
    ),
    "set_aside": (
        "The earlier task “{name}” is set aside in {shelf}. Preparing its folder under that name "
        "brings it back."
    ),
    "name_taken": "This folder already has a task named “{taken}”, so the new one is “{name}”.",
    "brought_back": "This folder's earlier task has been brought back.",
    "ignored": "Added to .gitignore, since they may hold keys: {files}",
    "no_units": (
        "No units were found in {path}, since nothing in it holds words or pictures to read: "
        "{reasons}"
    ),
    "found": "The task “{name}” is ready: {count:# unit|# units}, from {root}.",
    "unknown_column": "No table has a column named {column}. The columns are: {columns}",
    "broken_edit": (
        "{path}, line {line}, cannot be read: {cause}. Correct it, or delete the file to undo the "
        "edit."
    ),
    "edit_unknown_file": (
        "{path}, line {line}: the task has no file named {name}. Correct the name."
    ),
    "edit_unknown_sheet": "{path}, line {line}: {name} has no such sheet. Correct the name.",
    "edit_twice": "{path}, line {line}: {name} is given to two units. Keep it in one.",
    "stage_reading": "Reading files",
    "stage_comparing": "Looking for new and changed files",
    "stage_grouping": "Grouping into units",
    "stage_packing": "Making packs",
    "stage_saving": "Saving the task",
    "stage_recognising": "Recognising text",
    "watching": "Watching {root} for new material. Press Ctrl-C to stop.",
    "watched": "Stopped watching, after {count:# update|# updates}.",
    "folder_renamed": "{old} is now {new}. The task goes on there.",
    "found_none": (
        "The task “{name}” has no units yet: no customer's words were found in {root}. If a "
        "column holds some, give it the role text with columns."
    ),
}
