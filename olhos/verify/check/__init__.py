"""Exact checks: states, colours and places."""
