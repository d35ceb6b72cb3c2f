"""A design image against the built page. Both are read from their pixels alone, and so measured alike."""
