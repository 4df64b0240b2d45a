"""Films of the corpus's routines: see docs/video.md."""
