"""Trains the built-in reader of text lines."""
