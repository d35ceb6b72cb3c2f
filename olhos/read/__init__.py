"""A sentence and a Page to a claim. A reader knows words and the page's names, and never whether the claim holds."""
