"""Lists of games: the lobby and the search."""
