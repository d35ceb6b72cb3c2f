"""Each scene makes two states of one page from a seed, and says which claims hold in which."""
