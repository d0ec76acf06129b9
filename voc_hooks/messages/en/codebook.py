"""The codebook, and the steps that draft and merge it."""

TEXT = {
    "offer_open": (
        "Codebook (code|theme|definition). Add a theme only for what none of these covers:"
    ),
    "offer_closed": "Codebook (code|theme|definition). It is closed: what fits no theme is other.",
    "offer_more": "New or changed themes:",
    "or": "; ",
    "reserved": "noise and other are no themes, and cannot be merged or renamed. Recode them.",
    "other_code": "The code of {theme} is {code} from now on.",
    "no_themes": (
        "No theme was found in this save. Give them in labels, one a line: "
        "code|theme|definition|group"
    ),
    "draft": (
        "Do not code this unit: it is a sample of all the material, with long texts cut short, for "
        "drafting the codebook that every worker will use. Draft about 8 to 20 themes that answer "
        "the user's question, in the task's language, and keep any that you were given. Name each "
        "for its subject, since the stance is coded apart. No two may overlap, and none may take "
        "most records. A definition is one line, of what counts and what does not. A code is a "
        "short mnemonic word, and a group one of a few broader headings. Leave out noise and "
        "other. Save them as labels, with no summary, one a line: code|theme|definition|group"
        "\nIf the records compare brands or shops, add each as a line @name|its nicknames and "
        "product lines, with |own after the user's own or client's. Make no theme of a brand or of "
        "overall opinion."
    ),
    "merge": (
        "Do not code this unit. Workers have proposed the themes below, each shown with its count "
        "and examples. Merge each that means the same as another theme, or is a small part of one. "
        "Save the merges as labels, with no summary, one a line, and a definition that fits the "
        "whole: code code -> code|theme|definition. Those that you leave out stay as they are."
    ),
    "only_these": (
        "Code these records with the following themes alone, and `rest other` for those that fit "
        'none. Here other means only "none of these themes": their other labels stay. '
        "Save labels, and no summary."
    ),
    "unreadable": "{path} cannot be read, so nothing was changed: {cause}",
    "bad_line": (
        "{path} is neither a JSON list of themes nor lines of code|theme|definition, so nothing "
        "was changed: {line}"
    ),
    "no_theme_column": (
        "{path} needs a table with the columns theme and definition, and perhaps code and group. "
        "Its columns are: {columns}"
    ),
    "bad_row": "{path}, row {row}, is not a theme, so nothing was changed: {cause}",
    "long_definition": (
        "The definition of {theme} has over {most:,} characters, and every worker reads it. "
        "Shorten it."
    ),
    "empty": "{path} holds no theme, so nothing was changed.",
    "twice": "{path} lists these themes more than once, so nothing was changed: {themes}",
    "nothing_to_close": "The codebook has no theme, so it cannot be closed.",
    "apply": (
        "Records that are coded already were not read for these: {themes}. To apply them, recode "
        "them with all (--all)."
    ),
    "apply_after_review": (
        "To apply these, recode them in one call, without all: {themes}. The review shows which "
        "records to read."
    ),
    "kept": (
        "These are not in the file, and stay since they have labels. Merge them to be rid of them: "
        "{themes}"
    ),
    "removed": "These are not in the file and had no label, so they are removed: {themes}",
    "shortened": (
        "The codebook is so long that workers get every theme, but only {length} characters of "
        "each definition."
    ),
    "is_open": "The codebook has {count:# theme|# themes}, and workers may add more.",
    "is_closed": "The codebook has {count:# theme|# themes}, and is closed.",
    "too_little": (
        "There is too little text to draft a codebook from. The themes will come as the units are "
        "read."
    ),
    "start_draft": (
        "Start 1 {worker} agent in the foreground, with the prompt “go”: it drafts the codebook. "
        "Then call this tool bare, show the user the themes, and wait for their word."
    ),
    "draft_added": "The next unit, {unit}, is the sample to draft the codebook from.",
    "drafted": "The codebook is saved, with {count:# theme|# themes}.",
    "no_merge": "If nothing is to be merged, save with empty labels.",
}
