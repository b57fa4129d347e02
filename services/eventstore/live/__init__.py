"""Telling readers that a stream has changed."""
