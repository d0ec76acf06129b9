"""The kinds of item. Apart from `items`, so that a command that only counts loads no reader."""

NOTE = "note"  # A note's author, date and counts. Its words are a TITLE and a BODY.
TITLE = "title"
BODY = "body"
RECORD = "record"  # A comment, or any other row that holds someone's words.
REPLY = (
    "reply"  # The words of the company or the interviewer. They are context, and never evidence.
)
EMPTY = "empty"  # One that would, had they written any. It is accounted for, and is no record.
FACT = "fact"  # A row of figures.
PARAGRAPH = "paragraph"
HEADING = "heading"
