"""How a report's shares were made: corrected by a review, or as labelled."""

TEXT = {
    "unchecked": (
        "No person has checked the labels. Checking {few} random rows would correct each theme's "
        "share to within about ±{few_points} points, and {more} rows to ±{more_points}."
    ),
    "unchecked_some": (
        "No person has checked the labels. Checking {few} random rows would correct each theme's "
        "share to within about ±{few_points} points, and all {count} would settle it."
    ),
    "unchecked_few": (
        "No person has checked the labels. With only {count:# record|# records}, checking them all "
        "would settle every share."
    ),
    "offer": "Offer the user a `review`, once: {gain}",
    "notice_corrected": (
        "Shares are corrected by rows that a person checked, unless marked as labelled. Ranges are "
        "95% intervals. Counts are of the labels, so a share may differ from its count over the "
        "base."
    ),
    "notice_split": "Some themes' split into stances is as labelled, and was not checked.",
    "notice_as_labelled": "Shares are as labelled: too few checked rows can test today's labels.",
    "notice_later": (
        "Shares of all the records are as labelled: some were coded after the review was drawn."
    ),
    "method": (
        "Shares are corrected by {count} checked rows that were drawn at random. Those show how "
        "often a theme is truly there, among the records that the model gave it and among the "
        "rest, and both rates are applied to all the records. The 95% interval covers the labels' "
        "errors and any sampling. Counts, and the tests of differences, are of the labels."
    ),
    "rows_by_theme": "{least:,} to {most:,}",
    "themes_as_labelled": (
        "These themes' shares are as labelled, since too few checked rows can test them: {themes}."
    ),
    "split_as_labelled": (
        "Where too few rows were checked for a stance or a brand, its share of a theme is the "
        "theme's corrected share times its part of the theme as labelled. That split was not "
        "checked, so the interval does not allow for its errors."
    ),
    "themes_split_as_labelled": "Stances were split so for: {themes}.",
    "blind": "The review was blind: the person did not see the model's labels.",
    "not_blind": (
        "The review was not blind: the person saw the model's labels. People tend to accept what "
        "they are shown, so some errors may have passed."
    ),
    "partly_blind": (
        "The review was blind for {count:,} of {of:,} checked rows. For the rest, the person saw "
        "the model's labels."
    ),
    "allowed_for": "Its share allows for that, and its counts do not.",
    "comma": ", ",
    "share_corrected": "{share} as corrected",
    "share_as_labelled": "{share} as labelled",
    "cited_as_labelled": "{share} (as labelled{interval})",
    "net_interval": "{low} to {high}",
    "cited": "{share} ({interval})",
    "size_people": "{share} of people (corrected, {interval})",
    "size_records": "{share} of records (corrected, {interval})",
    "counts_as_labelled": "{count:,} of {of:,} as labelled",
    "segment_higher": (
        "{theme} is commoner where {field} is {value}: {own}, against {whole} overall."
    ),
    "segment_lower": "{theme} is rarer where {field} is {value}: {own}, against {whole} overall.",
    "labelled": "labelled: {count}",
    "corrected": "corrected",
    "as_labelled": "as labelled",
    "heading": "{heading} ({making})",
    "column_making": "The share is",
    "column_low": "Lower limit (95%)",
    "column_high": "Upper limit (95%)",
    "key_corrected": "A review corrected the shares, and not the counts.",
    "key_all": "These shares are as labelled, since too few rows were checked there.",
    "key_some": (
        "Shares that are not marked as corrected are as labelled, since too few rows were checked "
        "there."
    ),
    "chart_all": "as labelled",
    "chart_some": "striped bars are as labelled",
    "list_all": "as labelled",
    "list_some": "as labelled, unless corrected",
    "themes_note": (
        "Ranked by share. A review corrected the shares, while people, records and stances are "
        "counts of labels. A record may have several themes, so shares do not add up to 100%."
    ),
    "change_of_labels": (
        "Where only one of two shares is corrected, the change is between their labelled counts."
    ),
    "digest": "Each share below is corrected by a review. Counts are of labels, so cite shares.",
    "notice_unchecked": "Themes and stances are AI-coded, and have not been manually reviewed.",
    "advice_review": "{fact} A new review would correct them.",
}
