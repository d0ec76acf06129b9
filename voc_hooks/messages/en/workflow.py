"""The answers of the commands that work on a task."""

TEXT = {
    "no_task": "This project has no task yet. {way_in}",
    "preparing": (
        "The task “{name}” is still being prepared from {root}, after {seconds:,} s: {how_far}. "
        "Do not prepare it again or keep asking. Wait for that to finish, and then go on."
    ),
    "newer_format": (
        "{path} was written by a newer version of voc. Update the plugin to open it; nothing was "
        "changed."
    ),
    "damaged_file": (
        "{path} cannot be read ({cause}). Correct it or restore it from a copy; nothing was "
        "changed."
    ),
    "unknown_unit": "There is no unit named {unit}. The units are: {known}",
    "unit_finished": "{unit} is finished. {way_in}",
    "unit_held": "Another session or agent is working on {unit}. {way_in}",
    "one_unit_per_turn": (
        "This turn has done its unit. Tell the user what is done and that {unit} is next, and wait "
        "for them to say continue."
    ),
    "context_full": "This context is too full to start a unit, and progress is saved. {way_on}",
    "unit": "Unit {unit} ({done} of {total} completed).",
    "closed_files": "Closed: all other raw files, such as {files}",
    "write_summary": (
        "Write its summary to {path} under these headings: {headings}. Then run: {step}"
    ),
    "all_taken": "Every unit that is left is being worked on by another session or agent.",
    "empty_summary": "The summary of {unit} is empty, so nothing was saved.",
    "missing_file": "There is no file at {path}, so nothing was changed.",
    "not_text": "{path} is not a text file, so nothing was changed.",
    "saved_completed": "{unit} is saved. {done} of {total:# unit is|# units are} completed.",
    "saved_in_progress": (
        "The draft of {unit} is saved, and the unit stays open. {done} of {total} are completed."
    ),
    "saved_skipped": "{unit} is skipped. {done} of {total:# unit is|# units are} completed.",
    "up_next": "Next is {unit}: say continue to go on, here or after /clear.",
    "redacted": "Something that looked like a key or a password was taken out of the text.",
    "missing_headings": "The summary lacks these headings: {headings}",
    "long_summary": "The summary has {count:,} characters. The aim is 800 to 1,500.",
    "handoff_written": (
        "The handoff is in {path}. Type /clear and then continue, or paste this into a new "
        "session:\n{prompt}"
    ),
    "fields": "Query by: {fields}",
    "bad_setting": "This setting makes no sense, and is ignored: {fault}",
    "unknown_note_kind": "A note cannot be of the kind {kind}. The kinds are: {kinds}",
    "empty_note": "The note is empty, so nothing was saved.",
    "long_note": (
        "The note has {count:,} characters, and every handoff repeats it. Shorten it to {most:,} "
        "or fewer."
    ),
    "noted": "Noted. It will appear in every handoff.",
    "paused": "The task is paused: every file is open, and the budget still holds. To undo: {step}",
    "resumed": "The task is resumed: raw files outside the current unit are closed again.",
    "closed": (
        "The task “{name}” is set aside in {shelf}. Preparing the folder {root} again brings it "
        "back."
    ),
    "allowed": "{path} is open now. Reading it still counts toward the budget.",
    "already_open": "{path} is no raw file of this task, so it is open already.",
    "not_finished": "{unit} is not finished, so there is nothing to reopen.",
    "reopened": "{unit} is pending again. Its summary is kept until a new one replaces it.",
    "bad_usage": "{problem} For help, run: {command} --help",
    "disk_error": (
        "A file could not be read or written: {cause}. Check that it is writable and the disk is "
        "not full."
    ),
    "crash": "Something went wrong in voc: {cause}. The details are in {log}.",
    "resume_with": "For a new session: {prompt}",
    "read_pack": (
        "Read each page of its pack ({count} in all), and the pictures that it lists: {step}"
    ),
    "open_files": "Its open files ({count}): {files}",
    "no_such_page": "{unit} has no page {page}: its pages are 1 to {count}.",
    "no_material": "The material of {unit} is no longer in the folder. Its summary is kept.",
    "which_unit": "Every unit is done. Name the one to read with --unit.",
    "no_ocr": (
        "OCR is an optional extra, and is not installed in {python}. Install voc-hooks[ocr] into a "
        "Python, and set VOC_PYTHON to it. Without it, read the pictures themselves."
    ),
    "recognised": (
        "The text of the {count:# picture|# pictures} of {unit} is in its pack now "
        "({pages:# page|# pages})."
    ),
    "bad_input": "The input is not valid, so nothing was changed: {faults}",
    "outside_project": (
        "{path} is outside the project, and the tools reach only the project. Copy the material in."
    ),
    "other_state": "{path} is not this project's task. Leave statePath out, or give {state}",
    "headings": "Headings: {headings}",
    "disk_full": (
        "The disk is full, or a quota is used up ({cause}). What was saved before is safe. Free "
        "some space and run this again."
    ),
    "read_only": (
        "A file or folder is read-only, or not open to this user ({cause}). What was saved before "
        "is safe. Make it writable and run this again."
    ),
    "busy": (
        "Another program has kept the task locked for too long ({cause}). Close it or let it "
        "finish, and run this again."
    ),
    "damaged_database": (
        "A database was damaged ({cause}), and has been put aside. Run this again: it is rebuilt "
        "from the task's files, with all that was saved."
    ),
    "replaced_meanwhile": (
        "{path} was set aside or replaced while this ran. Check the task's status before trying "
        "again."
    ),
    "start": "Start one: {step}",
    "give_summary": "Write its summary under these headings: {headings}. Save it with: {step}",
    "over_length": "The summary has {count:,} characters, where {most:,} were asked for.",
    "summary_lengths": "Most characters of summary, unit by unit: {lengths}",
    "brief_headings": (
        "Where there is something to say under one of these, add a line to the summary that starts "
        "with it and a colon: {headings}"
    ),
    "save_extract": "Do as its first page says, and save with: {step}",
    "brief_summary": (
        "Write a summary of a few plain sentences. Only where there is something to say under one "
        "of these, add a line that starts with it and a colon: {headings}. Save it with: {step}"
    ),
}
