"""Whole games out of the store and into it."""
