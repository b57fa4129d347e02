"""The event store, the tables that it keeps, and the HTTP API. Internal."""
