"""Tablée: an online table for Nambarz and Mazad."""
