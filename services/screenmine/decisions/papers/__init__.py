"""The four learners of the papers. Each module has `grow(sample, rows)`, which gives the shared tree."""
