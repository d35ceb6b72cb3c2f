"""A Screen as the things that sentences speak of."""
