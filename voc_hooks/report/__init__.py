"""The report. Imports point one way: `files` → `render` → `model` → `conclusions` → `basis`."""
