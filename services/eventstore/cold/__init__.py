"""Streams that will never grow again, in less memory."""
