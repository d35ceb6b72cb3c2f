"""The command line: it parses, calls Eyes and prints."""
