"""The words of the report itself."""

TEXT = {
    "byline": "{date} · {units:,} {kind:note|part}{units:|s}, {records:# record|# records}",
    "task": "Task",
    "question": "Question",
    "answer": "Answer",
    "notice": "Note",
    "findings": "Findings",
    "finding": "Finding",
    "sample": "The sample",
    "themes": "Themes (model-labelled)",
    "questions": "Open questions",
    "method_and_gaps": "Method and limitations",
    "method": "Method",
    "gaps": "Limitations",
    "size": "Size",
    "quote": "Quote",
    "against": "Counterpoint",
    "caution": "Caution",
    "action": "What to do",
    "no_findings": "No {kind:note|part} has a summary yet.",
    "no_questions": "None were raised.",
    "notice_uncoded": (
        "{count:# record is|# records are} uncoded, so each theme is at least as large as its "
        "count."
    ),
    "notice_no_themes": (
        "No themes were coded, so {count:the one record is|all # records are} uncoded and the "
        "report stands on the summaries."
    ),
    "notice_no_conclusions": (
        "No conclusions have been written yet. The findings come straight from the totals and the "
        "summaries."
    ),
    "notice_old_conclusions": (
        "More was read after the conclusions were written. The figures are current, but the "
        "wording may not be."
    ),
    "notice_not_checked": "The folder could not be checked for late material: {cause}",
    "at_least": "at least {count}",
    "size_people": "{count} of {of:# person|# people} ({share})",
    "size_records": "{count:,} of {of:# record|# records}",
    "size_only_records": "{count} of {of:# record|# records} ({share})",
    "size_units": "{count:,} of {of:,} {kind:note|part}{of:|s}",
    "size_likes": "{count:# like|# likes}",
    "size_pictures": "Seen in pictures, which are not counted",
    "size_authors": "Only in authors' own words",
    "size_within": "Within “{segment}”: {size}",
    "size_unit": "{count:# record|# records} in {unit}",
    "stance_positive": "Positive",
    "stance_negative": "Negative",
    "stance_neutral": "Neutral",
    "stance_question": "Question",
    "stance_mixed": "Mixed",
    "claim_positive": "{theme}: praise leads",
    "claim_negative": "{theme}: complaints lead",
    "claim_neutral": "{theme}: mentioned without a verdict",
    "claim_question": "{theme}: people are asking",
    "claim_mixed": "{theme}: feelings are mixed",
    "action_positive": "Keep this, and test these words in your own messages.",
    "action_negative": (
        "Go through this theme's negative records for the cause, and fix the commonest first."
    ),
    "action_neutral": "Ask a few customers whether this affects what they choose.",
    "action_question": "Answer the commonest of these questions where people will see it.",
    "action_mixed": "Compare the two sides to find for whom it works.",
    "action_uncoded": "Find out how widespread this is before acting on it.",
    "against_none": "No coded record takes the opposite side.",
    "flag_one_unit": (
        "Mostly from one {kind:note|part}: {count:,} of {of:,} records are from “{unit}”."
    ),
    "flag_one_comment": "A single comment drew {count:,} of the {of:,} likes on this point.",
    "flag_late": (
        "This theme appeared late: {count:,} of {of:,} {kind:notes|parts} {count:was|were} coded "
        "without it, so it may be undercounted."
    ),
    "flag_burst": (
        "{count:# record is|# records are} from a burst of near-identical texts by a few accounts."
    ),
    "flag_planted": (
        "{count:,} of its records also {count:appears|appear} under other {kind:notes|parts}, and "
        "may be planted."
    ),
    "thin": (
        "For {count:# note|# notes}, the collected comments are a small part of those declared:"
    ),
    "thin_unit": "{name}: {collected:,} of {declared:,}",
    "planted": (
        "{count:# text appears|# texts appear} word for word under several {kind:notes|parts}, and "
        "may be planted:"
    ),
    "planted_text": "“{quote}” ({units:,} {kind:notes|parts})",
    "planted_more": "And {count:,} more.",
    "period": "The dated records run from {first} to {last}.",
    "total_units": "{kind:Notes|Parts}",
    "total_records": "All records",
    "total_authors": "Authors' own comments",
    "total_noise": "Noise (tags, emoji and the like)",
    "total_counted": "Customers' records, less noise",
    "total_base": "Coded records (the base of shares)",
    "total_basePeople": "People in the base",
    "total_people": "People who wrote them",
    "total_likes": "Their likes",
    "total_other": "Coded as other",
    "total_uncoded": "Uncoded",
    "themes_note": (
        "Ranked by people. A record may have several themes, so shares do not add up to 100%. One "
        "person may hold two stances."
    ),
    "themes_at_least": "Every figure means “at least”.",
    "by_authors": "Authors' own notes and comments on this, counted apart: {count:,}.",
    "by_unit": "By {kind:note|part}",
    "by_keyword": "By search keyword",
    "undated": "No date",
    "no_keyword": "No keyword",
    "others": "{count:,} others",
    "unit_records": "{count:# record|# records}",
    "status_completed": "completed",
    "status_in_progress": "in progress",
    "status_pending": "pending",
    "status_stale": "stale",
    "status_skipped": "skipped",
    "row": "row {number}",
    "paragraph": "paragraph {number}",
    "picture": "picture {number}",
    "picture_checked": "checked by OCR",
    "picture_unchecked": "read from a picture, unchecked",
    "kind_voice": "Counted",
    "kind_uncoded": "Uncoded",
    "kind_noise": "Noise",
    "kind_author": "Author's comment",
    "kind_note": "The note itself",
    "kind_quote": "Quote only",
    "theme_noise": "(noise)",
    "theme_other": "(other)",
    "theme_none": "(uncoded)",
    "all": "All",
    "search": "Search",
    "sheet_overview": "Findings",
    "sheet_themes": "Themes (model-labelled)",
    "sheet_evidence": "Evidence",
    "sheet_units": "{kind:Notes|Parts}",
    "column_item": "Item",
    "column_value": "Content",
    "column_count": "Count",
    "column_theme": "Theme",
    "column_definition": "Definition",
    "column_people": "People",
    "column_share": "Share",
    "column_records": "Records",
    "column_units": "{kind:Notes|Parts}",
    "column_likes": "Likes",
    "column_stance": "Stance",
    "column_by_authors": "By authors",
    "column_flags": "Cautions",
    "column_counted_as": "Counted as",
    "column_text": "Text",
    "column_date": "Date",
    "column_person": "Person no.",
    "column_unit": "Unit",
    "column_ref": "Ref",
    "column_keyword": "Keyword",
    "column_file": "Source",
    "column_sheet": "Sheet",
    "column_row": "Row",
    "column_quoted": "Quoted part",
    "column_name": "Title",
    "column_collected": "Collected",
    "column_declared": "Declared",
    "column_brief": "In brief",
    "stance_request": "Request",
    "claim_request": "{theme}: people want something changed",
    "action_request": "Weigh what they ask for, and tell them what will be done.",
    "status_deferred": "outside the sample",
    "people": "{count:# person|# people}",
    "size_nobody": "No record holds this stance now",
    "untitled": "{kind:Untitled note|Part} {number}",
    "titled": "“{title}”",
    "by_model": "Model",
    "by_person": "Person",
    "sheet_months": "Months",
    "sheet_segments": "Segments",
    "sheet_terms": "Keywords",
    "sheet_hashtags": "Hashtags",
    "column_group": "Group",
    "column_people_of": "{stance} (people)",
    "column_by": "Labelled by",
    "column_own": "{name} (column)",
    "column_collects": "Saves",
    "column_engagement": "Engagement",
    "column_ideas": "Ideas to test",
    "column_promotion": "Credibility",
    "column_month": "Month",
    "column_field": "Field",
    "column_segment": "Segment",
    "column_base": "Base (records)",
    "column_base_people": "Base (people)",
    "column_term": "Keyword or brand",
    "column_aliases": "Also written",
    "column_tag": "Hashtag",
    "column_notes": "Notes",
    "column_note_likes": "Their likes",
    "notice_partial": "This is an interim report: some of the material has not been read yet.",
    "notice_revising": (
        "This is an interim report: some records are being read again, so figures may change."
    ),
    "advice_unfinished": (
        "This task is unfinished: {done:,} of {total:,} {kind:note|part}{total:|s} {done:is|are} "
        "completed, and the report covers only what has been saved."
    ),
    "advice_revising": (
        "Some records still wait to be read again, and the report covers only what has been saved."
    ),
    "advice_stale": (
        "The material of {count:,} {kind:note|part}{count:|s} changed after "
        "{count:it was|they were} summarised (stale)."
    ),
    "notice_no_answer": "This is an interim report, with no answer yet.",
    "byline_records": "{date} · {records:# record|# records}",
    "part_of": "{name}, part {number}",
    "only_stickers": "(a sticker)",
    "month_names": (
        "January February March April May June July August September October November December"
    ),
    "month_of_year": "{month} {year}",
    "months_of_year": "{first}–{last} {year}",
    "months_of_years": "{first}–{last}",
    "appendix": "Appendix",
    "theme_details": "The themes, in customers' words",
    "sheet_method": "Method and limitations",
    "notice_some_uncoded": (
        "Of {of:,} uncoded records, {count:,} {count:is|are} still to be coded, so each theme is "
        "at least as large as its count."
    ),
    "advice_left_out": "Left out of the report:",
    "appendix_note": (
        "The workbook has each theme by month and by segment, and every record with its labels."
    ),
    "against_positive": "Positive comments came from {count}.",
    "against_negative": "Complaints came from {count}.",
    "and_more": "{names} and {count:,} more",
}
