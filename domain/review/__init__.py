"""A review of one seat's play in an ended game."""
