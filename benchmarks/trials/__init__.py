"""Lets the robot work live applications of the corpus, and checks their own data."""
