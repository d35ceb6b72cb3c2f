"""What the model decides: which text, picture or sort of screen a phrase speaks of."""
