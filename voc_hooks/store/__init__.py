"""Our databases and their SQL, and the way in which files are written."""
