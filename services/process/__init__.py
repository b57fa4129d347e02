"""What every process needs: its clock, its logging and its garbage collector."""
