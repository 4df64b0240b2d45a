"""Trains the network that finds text lines and widgets."""
