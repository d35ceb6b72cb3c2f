"""The rules, one to a file. Each has `find(page)`, a pure function that yields findings."""
