"""Screens of real Qt widgets."""
