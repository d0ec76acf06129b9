"""Why a file or a row is in no unit, and what was inferred about the material."""

TEXT = {
    "shared": "Its rows or sections are in the packs of their units.",
    "archive": "An archive. Its files are listed one by one.",
    "reference": "A reference table: it holds figures, and no one's words.",
    "small": "A short text that belongs to no unit. It stays open.",
    "duplicate": "The same content as {original}.",
    "no_key": "It names no unit, and is in no unit's folder.",
    "no_rows": "A table with a header and no rows.",
    "stray_rows": "A few rows that name no unit.",
    "no_row": "The picture is in no unit's row or section.",
    "no_folder": "It names {key}, which has no folder.",
    "preamble": "It stands outside every unit's section.",
    "by_hand": "Taken out of its unit by hand.",
    "broken_rows": "These lines are not valid JSON.",
    "denied": "A deny rule in Claude Code's settings forbids reading it.",
    "no_ones_words": "Profiles, contacts or a chat app's own lists. They are no one's words.",
    "only_notices": "A chat that holds only the app's notices.",
    "junk": "A system or temporary file.",
    "link": "A link to a folder, to nothing, or to outside the project. Copy the material in.",
    "bad_name": "Its name is in a broken encoding. Rename it.",
    "no_access": "It may not be opened. Check its permissions.",
    "nested_too_deep": "An archive inside an archive inside an archive. Unpack it first.",
    "is_joined": (
        "{name}: {rows:# row|# rows}, joined to units by “{key}”. The words are in “{text}”."
    ),
    "is_matched": (
        "{name}: {rows:# row|# rows}, joined to units by number, title or place. The words are in "
        "“{text}”."
    ),
    "is_batched": (
        "{name}: {rows:# row|# rows}. Those with no key are batched by size. The words are in "
        "“{text}”."
    ),
    "is_reference": "{name} is taken for a reference table, and makes no units.",
    "is_split": "{name} is long, and is split at its headings.",
    "has_sections": "{name}: each section goes to the unit that it names.",
    "are_denied": (
        "Left out, since deny rules in Claude Code's settings (/permissions) forbid reading them: "
        "{files}"
    ),
    "is_unreadable": "Not read: {name}. {cause}",
    "left_out_hidden_sheets": "Hidden sheets are left out: {pieces}.",
    "left_out_bad_pages": "Damaged pages are left out: {pieces}. The other pages were read.",
    "left_out_embedded_files": (
        "Text that is embedded in another format is left out: {pieces}. Saving the file again in "
        "Word makes it readable."
    ),
    "include_sheet": "{sentence} To read one, prepare again with --include {first}",
    "has_broken_rows": "Not read: lines {rows} of {name}, which are not valid JSON.",
    "are_small": (
        "Short, and in no unit: {files}. To make a unit of one, prepare again with --include "
        "{first}"
    ),
    "more": "… and {count:,} more, in file-manifest.json.",
    "ask_numbers": (
        "To confirm with the user: folders were matched by their numbers ({pairs}). If that is "
        "wrong, correct sample-units.json."
    ),
    "ask_orphans": (
        "To ask the user: {places} has no folder, and is left out. Is the folder missing? To make "
        "it a unit as it is, prepare again with --include {first}"
    ),
    "ask_strays": (
        "To ask the user: {files} belongs to no unit, and is left out. Is it material too? If so, "
        "prepare again with --include {first}"
    ),
    "comma": ", ",
    "files": "Files: {parts}.",
    "rows": "Rows: {parts}.",
    "files_unit": "{count:,} in units",
    "files_shared": "{count:,} shared",
    "files_duplicate": "{count:,} duplicate",
    "files_skipped": "{count:,} skipped",
    "files_unreadable": "{count:,} unreadable",
    "files_unassigned": "{count:,} unassigned",
    "rows_inUnits": "{count:,} in units",
    "rows_repeated": "{count:,} of them repeats",
    "rows_reference": "{count:,} for reference",
    "rows_unassigned": "{count:,} unassigned",
    "rows_unreadable": "{count:,} unreadable",
    "has_unclear": (
        "Not understood: “{value}” under “{column}” in row {row} of {name} ({count:,} in that "
        "column). The rows' words are kept. Use map in columns to turn counts into 1200 and dates "
        "into 2024-05-13 or 13 May 2024, or write them so. Each * keeps a part of the cell, as in "
        "“05-*=2024-05-*”, or in “* de mayo de *=* May *” and the like for all twelve months."
    ),
    "nothing_new": "These rows repeat others, or have no words.",
    "rows_dropped": "{count:,} dropped by the reading",
    "rows_wordless": "{count:,} with no words",
    "has_stray_words": (
        "{column} is an attribute, so its cells that read as sentences are not coded ({count:,}, "
        "the first at {place}). If customers wrote them, run context columns --set {example}."
    ),
    "are_encoded": (
        "{files}: the encoding was guessed to be {encoding}. If the words are garbled, run "
        "context columns --encoding {example} with the right one, such as cp1250 or cp1251."
    ),
    "has_rounded": (
        "Excel has rounded the ids under {columns} in {name}. They identify no one, and notes that "
        "differ may have merged. Export the file again, and do not save it from Excel."
    ),
    "is_survey": (
        "{name}: {rows:# row|# rows}. Each answer under its "
        "{count:# open question|# open questions} is a record."
    ),
    "are_profiles": "Left out, as profiles, contacts or a chat app's own lists: {files}.",
    "are_undated_talks": (
        "{files}: the dates could be day first or month first, so the turns have no date. "
        "A longer export, with a day over 12, settles it."
    ),
    "are_talks": (
        "Read as conversations, a record for each turn: {files}. Notices left out: {count:,}."
    ),
}
