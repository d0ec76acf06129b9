"""What stands in a report for a name that may be a customer's."""

TEXT = {
    "interview": "Interview {number}",
    "conversation": "Conversation {number}",
    "document": "Document {number}",
    "table": "Table {number}",
    "sheet": "Sheet {number}",
    "picture": "Picture {number}",
    "file": "File {number}",
    "folder": "Folder {number}",
    "key_heading": "What each alias in the report stands for. Do not send this with the report.",
    "key": (
        "Names of files that may be a customer's are cited by aliases, such as “{example}”. The "
        "key is in {path}, which is not for the client."
    ),
}
