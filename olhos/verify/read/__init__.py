"""Sentence to claims."""
