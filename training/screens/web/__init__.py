"""Screens that Chromium renders."""
