"""Target to Screen."""
