"""The bench behind `tablee simulate`: bots play many games with no server. Internal."""
