"""Screens of real GTK widgets."""
