"""Cite a file, folder or sheet whose name may be a customer's by an alias: "Interview 3"."""
