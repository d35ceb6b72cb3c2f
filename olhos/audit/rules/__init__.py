"""The rules, one to a file. Each has `find(layout)`, a pure function that yields findings."""
