"""Expectations to a Verification: a sentence has a stored reading or is parsed, and its claim is measured."""
