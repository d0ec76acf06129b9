"""The Word report, and the user's templates of every kind."""

TEXT = {
    "summary": "Summary",
    "all_themes": "All themes (model-labelled)",
    "sources": "Sources of the quotes",
    "sources_of_finding": "Finding {number}: {sources}.",
    "counter_source": "counterpoint: {source}",
    "between_sources": "; ",
    "customer": "Customer",
    "in_a_picture": "Text in a picture",
    "on_subject": "{who}, on {subject}",
    "rating": "rating: {rating}",
    "contents": "Contents",
    "sentence": "{text}.",
    "also_found": "Also found",
    "question": "Open question",
    "figure": "Figure",
    "table": "Table",
    "continued": "{title} (continued)",
    "label": "{label}: ",
    "source": "—\u00a0{source}",
    "between_sentences": " ",
    "in_use": "Templates in use: slides: {pptx}; Word: {docx}; web page: {html}; Markdown: {md}.",
    "built_in": "built-in",
    "remembered": (
        "Later reports use them too. The template `default:pptx` (or docx, html, md) resets one "
        "kind, and `default` all."
    ),
    "left_out": (
        "As a template, {path} is no longer read as material. `prepare --include` undoes it."
    ),
    "unusable": "The template {path} was not used, and the report was written without it. {cause}",
    "file_in_use": (
        "{path} could not be replaced, so only some of the report's files are new. Close it in "
        "Office or WPS, check that the folder is writable, and ask again."
    ),
    "missing": "There is no such file.",
    "no_access": "It cannot be opened. Close it in other programs, and check its permissions.",
    "denied": "A deny rule of Claude Code forbids reading it.",
    "empty": "It is empty.",
    "wrong_suffix": "A template is a .pptx, .potx, .docx, .dotx, .html or .md file.",
    "not_text": "It is not a text file.",
    "jinja_syntax": "Line {line} has a fault: {fault}",
    "jinja_fault": "It has a fault: {fault}",
    "unreadable": "It seems to be damaged ({fault}). Open it and save it again.",
    "locked": "It is protected by a password. Save a copy without one.",
    "old_format": (
        "It is in the format of Office 97–2003 or WPS, whatever its name. Open it, and save it in "
        "today's format."
    ),
    "not_a_package": "It is damaged, or is no Office file. Open it and save it again.",
    "not_slides": "It is not a plain PowerPoint file, whatever its name. Save it as .pptx.",
    "not_word": "It is not a plain Word file, whatever its name. Save it as .docx.",
}
