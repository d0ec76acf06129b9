"""The parts of `columns` that turn what was asked into entries of a reading, or refuse it."""
