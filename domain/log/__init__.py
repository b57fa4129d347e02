"""A game's log: how it is written, and how one from elsewhere is checked."""
