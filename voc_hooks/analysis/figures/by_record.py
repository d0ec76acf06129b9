"""What is said in place of "people" where a sample can give only shares of records."""

_OF_RECORDS = {
    "query.total": "by_record.total",
    "query.base": "by_record.base",
    "query.share": "by_record.share",
    "query.columns": "by_record.columns",
    "crosstab.columns": "by_record.cross_columns",
    "crosstab.of_base": "by_record.of_base",
    "crosstab.of_labelled": "by_record.of_labelled",
    "crosstab.of_within": "by_record.of_within",
    "crosstab.of_answered": "by_record.of_answered",
    "method.no_people": "by_record.method",
    "report.themes_note": "by_record.themes_note",
    "report.column_people": "by_record.counted",
    "report.column_people_of": "by_record.counted_of",
    "report.column_base_people": "by_record.counted_base",
    "report.total_people": "by_record.counted",
    "report.total_basePeople": "by_record.counted_base",
    "waves.base": "by_record.of_wave",
    "waves.base_people": "by_record.counted_base",
}


def of_records(key: str) -> str:
    """Give the key of the message that says the same of records, if this one speaks of people."""
    return _OF_RECORDS.get(key, key)
