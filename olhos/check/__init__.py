"""Expectations to a Verification: each sentence goes to a reader, and each claim to the evaluator."""
