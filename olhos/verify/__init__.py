"""Sentence to claims, claims to evidence, evidence to a verdict."""
