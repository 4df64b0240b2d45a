"""How a screenshot is laid out, for discovery and features alike."""

from screenmine.layout.elements import Box, Element
from screenmine.layout.geometry import Layout
from screenmine.layout.templates import template_mask

__all__ = ["Box", "Element", "Layout", "template_mask"]
