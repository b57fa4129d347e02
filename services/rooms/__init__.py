"""A room as an aggregate: its commands, tokens and views, and keeping its tables in step with it."""
