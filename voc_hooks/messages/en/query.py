"""The answers of `context query` and `context search`."""

TEXT = {
    "total": (
        "{records:# record|# records}, by {people:# person|# people}, with {likes:# like|# likes}. "
    ),
    "base": (
        "The base is {records:# coded record|# coded records} less noise, by "
        "{people:# person|# people}."
    ),
    "share": " The share of people is {share}.",
    "corrected": (
        " It is corrected by {count:# checked row|# checked rows}, with its 95% interval. The "
        "counts are of the labels."
    ),
    "split_as_labelled": (
        " It is worked out from its theme's share, corrected by {count:# checked row|# checked "
        "rows}, and from how the labels split that theme. That split was not checked, so the "
        "interval does not allow for its errors. The counts are of the labels."
    ),
    "as_labelled": " It is as labelled: too few checked rows count for it ({count:,}).",
    "as_labelled_taught": (
        " It is as labelled: the checked rows taught this theme, so they cannot test its new "
        "labels. A new review measures it again."
    ),
    "as_labelled_stances": " It is as labelled: the review left too many of its stances empty.",
    "as_labelled_later": (
        " It is as labelled: some records were coded after the review was drawn. A new review "
        "measures it again."
    ),
    "cells_corrected": (
        "A share with {sign} is corrected by the review, with its 95% interval. Counts and marks "
        "are of the labels."
    ),
    "cells_split_as_labelled": (
        " Some are parts of a corrected theme, split as labelled. That split was not checked, and "
        "the interval does not allow for its errors."
    ),
    "cells_as_labelled": (
        " The other shares are as labelled, since too few checked rows count for them. Compare the "
        "two kinds only by their counts."
    ),
    "cells_taught": (
        " The other shares are as labelled: checked rows cannot test a theme that they taught, and "
        "a new review measures again. Compare the two kinds only by their counts."
    ),
    "none_corrected": "These shares are as labelled: too few checked rows count for them.",
    "none_corrected_taught": (
        "These shares are as labelled: checked rows cannot test a theme that they taught. A new "
        "review measures again."
    ),
    "none_corrected_later": (
        "These shares are as labelled: some records were coded after the review was drawn. A new "
        "review measures again."
    ),
    "uncoded": "{count:# record is|# records are} not coded yet.",
    "missing": "{count:# record has|# records have} no {field}.",
    "namesake": (
        "Here {field} is the plugin's own field, and not the material's column of that name. For "
        "the column, write “{column}”."
    ),
    "page": "Page {page} of {count}.",
    "legend": "id, ♥likes, date, labels (:person marks one that the user gave)|words",
    "empty_groups": "No such record in these, each with its base: {groups}",
    "columns": "{field}|records|people|likes|base|share of people",
    "none": "(none)",
    "unknown_field": (
        "There is no field named {field}. The material's columns are: {columns}. The others are: "
        "{fields}.{also}"
    ),
    "also_held_back": " These columns are held back until `columns` confirms them: {columns}.",
    "held_back": (
        "Held back, since they may name people: {columns} in {files}. No report or query of a "
        "model has their values. Look at them with `columns`. To release one, set its role to "
        "attribute; to release all of a table's, confirm its reading."
    ),
    "bad_where": "“{where}” is not of the form FIELD=VALUE. A range is written 0..6.",
    "bad_value": "{field} cannot be “{value}”. It may be: {known}",
    "bad_id": "“{value}” is no record's id. A query shows each record's id: 15 letters and digits.",
    "no_such_page": "There is no page {page}: the answer has {count}.",
    "sampled": (
        "Only a random sample is coded, and {count:,} records are not. Shares give their 95% "
        "intervals."
    ),
    "empty_search": "Say what to search for.",
    "in_summary": "summary",
    "matches": (
        "“{text}” has {total:# match|# matches}: {byCustomers:,} in customers' records, "
        "{byAuthors:,} in authors' and {inSummaries:,} in summaries. By unit: {units}"
    ),
    "no_matches": "“{text}” is in no record and no summary.",
    "old_sqlite": (
        "voc-hooks needs SQLite {needed} or newer, with its JSON functions, and {python} has "
        "SQLite {found}. Update the system's SQLite, or set VOC_PYTHON to a Python that has a "
        "newer one."
    ),
}
