"""Trains the classifier of crops."""
