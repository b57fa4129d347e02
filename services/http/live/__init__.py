"""Answers that wait for a change: streams and long polls."""
