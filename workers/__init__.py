"""The dispatcher, the RQ adapter, and a handler for each kind of due work. Internal."""
