"""The kinds of record, and of the other pieces of a file that travel in the same form."""

# A comment, or any other row or turn that holds a customer's words.
RECORD = "record"
PARAGRAPH = "paragraph"

# As it is read, this is a note's author, date and counts, and its words are a TITLE and a BODY.
# In a unit, the longest of those texts takes this kind, and stands for the note.
NOTE = "note"
TITLE = "title"
BODY = "body"

# A comment by the note's author. It is read as a RECORD, and told apart once it is in a unit.
AUTHORS_COMMENT = "author"
# The words of the company or the interviewer. They are context, and never evidence.
REPLY = "reply"

# The row of someone who wrote nothing. It is accounted for, and is not counted as a record.
EMPTY = "empty"
# A row of figures.
FACT = "fact"
HEADING = "heading"
