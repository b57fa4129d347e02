"""One handler for each kind of work in services/scheduling/work.py. Each says when its ids are next due."""
