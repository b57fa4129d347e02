"""What operators see: the figures behind `/metrics` and `tablee status`."""
