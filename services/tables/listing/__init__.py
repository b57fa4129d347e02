"""What lists show of games: summaries, the lobby, the search and the feed."""
