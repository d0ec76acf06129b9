"""Checked quotes, findings and themes."""

TEXT = {
    "unverified_evidence": (
        "{unit} is not saved yet, since {count} of its quotes or labels failed the check. All the "
        "rest is kept ({draft}), so save again with only what corrects these; to drop them, save "
        "again with nothing new. A summary that is at fault must be sent whole.\n{failures}"
    ),
    "unread_changes": (
        "{unit} cannot be completed until this is read: {names}. Read it and save again; with no "
        "room left, save with the status in_progress. Your text is kept in {draft}."
    ),
    "unread_material": (
        "{unit} is not completed, since this has not been read: {names}. Read it and save again; "
        "with no room left, save with the status in_progress. If you complete it as it is, the "
        "report will show the gap. Your text is kept in {draft}."
    ),
    "not_found": "“{quote}” is not in this unit. The nearest record is {ref}|{text}",
    "other_unit": "“{quote}” is from another unit, {unit}. The nearest record here is {ref}|{text}",
    "not_in_refs": "“{quote}” is ref {ref}, which is not among the refs of {theme}.",
    "not_in_picture": (
        "“{quote}” is not in picture {picture}. The nearest that OCR reads is: {text}"
    ),
    "no_text": (
        "“{quote}” cannot be found, since this unit has no text. If it is from a picture, name it: "
        "(picture 1)."
    ),
    "unknown_ref": "There is no ref {refs}. This unit's refs are {known}.",
    "unknown_picture": "There is no picture {picture}. This unit has {count}.",
    "unchecked": "(read from a picture, unchecked)",
    "other_ref": "“{quote}” is ref {ref}, not the one beside it.",
    "not_verbatim": (
        "These are in quotation marks but not in the material, so the report will leave them out: "
        "{quotes}"
    ),
    "uncoded": (
        "Refs with no theme count as uncoded ({count}): {refs}. To code them, save again with "
        "labels for just these."
    ),
    "undefined": "Give a new theme a one-line definition: {themes}",
    "how_to_code": (
        "Save labels too, for every ref: refs and then codes, each with its stance (+ positive, - "
        "negative, = neutral, ? question, ! request, ~ mixed), and perhaps a quote that shows it. "
        "Lines may be joined by commas, with no spaces.\n3 price-“so dear” service+\n7,12-15 "
        "other\nrest noise\nother has no theme, and noise is only tags, emoji or asking for a "
        "link. Quotes are checked word for word; in the summary, write (picture N) beside one from "
        "a picture."
    ),
    "unknown_subject": "@{subject} (refs {refs}) is no subject. Use a listed or a full name.",
    "example": "as in “{text}”",
    "unknown_theme": "There is no theme named {theme}. The themes are: {known}",
    "no_themes": "The codebook has no themes yet.",
    "theme_line": "{theme} (units: {units}): {definition}",
    "more": "… and {count} more, in {path}",
    "merged": "Merged into {into}: {themes}. Make the report again to see it.",
    "bad_json": "{path} is not valid, so nothing was changed: {faults}",
    "one_stdin": "Only one of --summary, --findings and --labels can be read from standard input.",
    "bad_theme_name": "A theme's name must have 1 to {most} characters.",
    "labels_replaced": (
        "This save replaced {count:# earlier label|# earlier labels}. The history is in {path}."
    ),
    "drafted_kept": (
        "{count:# finding|# findings} of the refused draft {count:was|were} saved with it."
    ),
    "not_a_customer": (
        "“{quote}” is ref {ref}, the words of the company or the interviewer. Quote only customers."
    ),
    "implausible_noise": (
        "{unit} is not saved yet. {doubt} All is kept, so save again with only the labels that "
        "change; if they are noise after all, save again with nothing new."
    ),
    "doubt": (
        "{count} refs that say something are labelled noise, which takes them out of every share: "
        "{refs} ({examples}). Give them their themes, or other."
    ),
    "bad_line": "This line is not refs and then codes, such as `3,7 price- service+`: {line}",
    "bad_finding": "This finding is not valid. {fault}",
    "unknown_code": (
        "{theme} (refs {refs}) is not in the codebook. Use one of its codes, or add a line "
        "code|theme|definition."
    ),
    "not_in_codebook": (
        "{theme} (refs {refs}) is not in the codebook, which is closed. Use one of its codes, or "
        "other."
    ),
    "no_stance": "These lack a stance (+ - = ? !): {labels}",
    "not_recoded": (
        "{count:# ref was|# refs were} not named, and keep the labels that they had: {refs}"
    ),
    "not_asked_for": "Labels of other themes than those asked for were left out.",
    "how_to_add": "A new theme needs a line code|theme|definition.",
}
