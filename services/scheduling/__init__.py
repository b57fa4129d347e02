"""What is due when, and how it reaches a worker through RQ."""
