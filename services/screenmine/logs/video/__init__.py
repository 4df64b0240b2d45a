"""Infers events from pixels alone. Importing a module of this package loads OpenCV."""
