"""For operators: explaining a game, repairing it, and taking it back to a moment."""
