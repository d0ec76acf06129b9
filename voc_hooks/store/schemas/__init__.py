"""Today's tables: one SQL file for each database, from which a new one is made."""

import os
import sqlite3


def create(connection: sqlite3.Connection, schema: str) -> None:
    """Make the tables of an empty database."""
    run_script(connection, os.path.join(os.path.dirname(__file__), f"{schema}.sql"))


def run_script(connection: sqlite3.Connection, path: str) -> None:
    """Run a file of SQL within the open transaction, which `executescript` would commit first."""
    statement = ""
    with open(path, encoding="utf-8") as file:
        for line in file:
            statement += line
            if sqlite3.complete_statement(statement):
                connection.execute(statement)
                statement = ""
