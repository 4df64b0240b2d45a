"""Learns each routine's steps, how to find their targets again, and where entered values come from."""

from screenmine.steps.stage import learn

__all__ = ["learn"]
