"""The store, the HTTP API, settings and logging. Internal."""
