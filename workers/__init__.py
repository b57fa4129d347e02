"""The RQ job, a handler for each kind of due work, and the worker that runs them. Internal."""
