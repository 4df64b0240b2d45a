"""Scripted operators at work in small applications, recorded with the truth of what they did and why."""
