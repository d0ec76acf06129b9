"""The Word report, and the user's templates of every kind."""

TEXT = {
    "locked": "It is protected by a password. Save a copy without one.",
    "old_format": "It is in the format of Office 97–2003 or WPS. Save it as .pptx or .docx.",
    "not_a_package": "It is damaged, or is no Office file. Open it and save it again.",
    "not_slides": "It is not a plain PowerPoint file, whatever its name. Save it as .pptx.",
    "not_word": "It is not a plain Word file, whatever its name. Save it as .docx.",
}
