"""Renders screens whose elements are known exactly, from the DOM or the toolkit."""
