"""Claims to evidence, and evidence to a verdict."""
