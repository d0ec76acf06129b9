"""Why a file could not be read. Each follows the file's name, so none repeats it."""

TEXT = {
    "password": "It is protected by a password. Save a copy without one.",
    "damaged": "It is damaged, incomplete or not what its name says. Export or download it again.",
    "bad_json": "It is not valid JSON at line {line}. Correct that line, or export it again.",
    "empty": "It has no content. If it should have, export or download it again.",
    "not_an_image": (
        "It is not an image; a failed download may have saved an error page. Download it again."
    ),
    "unsupported": "The .{format} format cannot be read. Save its content as {save_as}.",
    "compression": (
        "It is compressed in a way that cannot be read. Extract it into the folder yourself."
    ),
    "not_text": (
        "It is neither text nor a known format. Save it as .xlsx, .csv, .docx, .pdf or .txt."
    ),
    "encoding": (
        "Its text encoding is unknown, or a character in it was cut in half. Give columns its "
        "encoding (--encoding), or open it in a spreadsheet or an editor and save it as UTF-8."
    ),
    "too_large": "It is over the limit of {limit:,} MB. Split it into smaller files.",
    "too_many_rows": "It has more than {limit:,} rows. Split it into smaller files.",
    "too_many_columns": "It has more than {limit:,} columns. Save it with one record in each row.",
    "too_many_cells": (
        "A sheet spans more than {limit:,} cells. Delete the stray cells far from the data."
    ),
    "too_many_pixels": (
        "At {width} × {height} pixels it is too large. Shrink it, or cut it into several images."
    ),
    "too_many_pages": "It has more than {limit:,} pages. Split it into smaller files.",
    "archive_too_large": (
        "It would expand too far ({size:,} MB in {count:,} files). Extract or split it yourself."
    ),
    "no_access": (
        "It could not be opened. Close any program that has it open, and check that it is here and "
        "readable."
    ),
    "no_memory": "There is not enough memory to read it. Split it into smaller files.",
    "no_space": "The disk is too full to read it. Free some space and try again.",
    "no_library": (
        "The library that reads this format could not be loaded. Install the plugin again."
    ),
}
