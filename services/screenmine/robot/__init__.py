"""Works a mined routine: says what to do next on a screenshot, and does it on the live desktop."""
