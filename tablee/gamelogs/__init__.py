"""Reading logs from wherever they are, and telling their games. Internal."""
