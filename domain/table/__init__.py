"""The table that any game is played at: seats, clocks and chat."""
