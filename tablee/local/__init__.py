"""Local play: games that run in this process, with no server, store or clock."""
