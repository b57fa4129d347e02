"""The dispatcher and the RQ jobs. Internal."""
