"""A claim and a Page to a verdict with its evidence. Nothing here knows a human language, or markup."""
