"""The report's trends, comparisons and list of records."""

TEXT = {
    "nav_findings": "Findings",
    "nav_trends": "Trends",
    "nav_segments": "Segments",
    "nav_themes": "Themes",
    "nav_terms": "Keywords",
    "nav_units": "{kind:Notes|Parts}",
    "nav_sample": "Sample",
    "nav_method_and_gaps": "Method",
    "nav_appendix": "Appendix",
    "nav_evidence": "All records",
    "of_people": "{count:,} of {of:# person|# people}",
    "of_records": "{count:,} of {of:# record|# records}",
    "with_stance": "{theme} ({stance})",
    "from_to": "{first} to {last}",
    "ungrouped": "Other themes",
    "see_records": "See {count:the record|the # records} →",
    "more": "{count:,} more {count:is|are} not shown.",
    "trends": "Rising and falling",
    "trends_note": (
        "Each share is of that month's or period's own base, and counts all stances unless one is "
        "named."
    ),
    "rising": "Rising",
    "falling": "Falling",
    "is_rising": "{theme} is rising: from {before} in {early} to {after} in {late}.",
    "is_falling": "{theme} is falling: from {before} in {early} to {after} in {late}.",
    "trends_none": (
        "No theme rises or falls by more than chance{kind: or a single note|} would explain."
    ),
    "trends_few_notes": (
        "There are too few {kind:notes|parts} to tell a trend from what is peculiar to one of them."
    ),
    "trends_few_records": "There are too few dated records to tell a trend from chance.",
    "undated": "{count:# record has no date, and is|# records have no date, and are} in no month.",
    "months_left_out": "The charts start at {first}; the workbook has every month.",
    "by_month": "Share by month",
    # Users' copies of the template ask for these two.
    "highest": "Top: {share} in {month}",
    "chart_key": "A dot stands for a month with no records.",
    "overall": "Overall: {share}",
    "of_its_people": "% of the people in each",
    "of_its_records": "% of the records in each",
    "months_joined": "Months with too small a base (under {least}) are joined to their neighbours.",
    "lower_by_regulars": (
        "Every period is below the overall {whole}, since someone who writes in several periods is "
        "in the base of each, and in the overall base only once."
    ),
    "lower_by_uncharted": (
        "Every period is below the overall {whole}, which also counts records that have no date or "
        "are earlier than the chart."
    ),
    "lower_by_review": (
        "Every period is below the overall {whole}, since a review corrects each share by its own "
        "checked rows, where there are enough."
    ),
    "other_values": "{count:1 other|# others}",
    "other_units": "The other {count:,} {kind:notes|parts}",
    "peak_of_one_note": (
        "The peak of {month} is mostly one note: {count:,} of {of:,} records are under “{unit}”."
    ),
    "segments": "Where segments differ",
    "segments_note": (
        "Each share is of that segment's own base, and counts all stances unless one is named. "
        "Compared by: {fields}."
    ),
    "higher": "Higher",
    "lower": "Lower",
    "is_higher": (
        "{theme} is commoner where {field} is {value}: {share}, or {size}, against {whole} overall."
    ),
    "is_lower": (
        "{theme} is rarer where {field} is {value}: {share}, or {size}, against {whole} overall."
    ),
    "segments_none": (
        "No segment differs by more than chance{kind: or a single note|} would explain."
    ),
    "segments_few_notes": (
        "There are too few {kind:notes|parts} to tell a segment from what is peculiar to one of "
        "them."
    ),
    "segments_few_records": "There are too few records to tell a difference from chance.",
    "field_rating": "Rating",
    "field_question": "Question",
    "field_keyword": "Search keyword",
    "field_file": "File",
    "method_no_months": (
        "The coded records are not dated in two or more months, so there is no trend to show."
    ),
    "method_chance": (
        "A trend or a difference is called significant only where it passes a test (at 5%, "
        "allowing for multiple comparisons and for records from the same {kind:note|source}), and "
        "where the gap is at least 1 point and 20% in relative terms. Each group is compared with "
        "the rest. Other differences may exist."
    ),
    "terms": "Keywords and brands",
    "terms_note": (
        "Named by the model, and counted by code in every customer's record, coded or not. A "
        "mention is not an opinion."
    ),
    "in_notes": "By authors",
    "hashtags": "Hashtags",
    "more_hashtags": "The workbook has more.",
    "in_records": "Used in records",
    "ranked_notes": "{kind:Notes, by engagement|Parts, by size}",
    "engagement": "Engagement is likes, saves and comments together.",
    "briefs": "The briefs are the model's words.",
    "other_notes": "{count:,} more",
    "notes_left_out": "The workbook has all {count:,}.",
    "ideas": "Ideas to test",
    "promotion": "{kind:Authenticity and signs of promotion|Reliability}",
    "remarks_note": "This is the model's reading of the material, and has not been tested.",
    "and_others": "and {count:# other|# others}",
    "base_by_month": "Records by month",
    "evidence": "All records",
    "left_out": (
        "This page holds {count:,} of {of:,} records: the coded ones before the rest, and the best "
        "liked first. So a list may be shorter than its figure. The workbook has every record."
    ),
    "needs_script": "This list needs a browser with JavaScript. The workbook has the same records.",
    "search_hint": "price size finds both; price|size, either",
    "note": "{kind:Note|Part}",
    "from": "From",
    "to": "To",
    "voice": "Whose",
    "voice_customer": "Customers",
    "voice_author": "Authors' comments",
    "voice_note": "The notes themselves",
    "voice_all": "Everyone",
    "theme_base": "(all in the base)",
    "sort": "Order",
    "sort_likes": "Most liked",
    "sort_newest": "Newest",
    "sort_oldest": "Oldest",
    "filters": "Filters",
    "more_filters": "More filters",
    "clear": "Clear",
    "print": "Print this list",
    "show_more": "Show more",
    "no_list_on_paper": (
        "The list of records is not printed with the report. To print it, open “All records” in "
        "the page."
    ),
    "list_printed": "These are the first {{n}} of {{of}} records. ",
    "list_not_printed": (
        "The paper leaves out {{n}}. Narrow the filter to print them, or see the workbook."
    ),
    "list_mentions": "Mentions",
    "list_remove": "Remove this filter",
    "list_count": "{{n}} of {{of}} records",
    "list_people": "{{n}} people",
    "list_person": "1 person",
    "list_likes": "{{n}} likes",
    "list_like": "1 like",
    "list_authors": "{{n}} more in authors' own words",
    "list_by_person": "labelled by a person",
    "list_author": "Author's comment",
    "list_note": "The note itself",
    "list_only": "within the filter that the report used",
    "list_quoted": "The quoted record",
}
