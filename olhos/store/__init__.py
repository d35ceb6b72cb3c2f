"""All that touches the user's disk."""
