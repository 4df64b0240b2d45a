"""How our own processes are set up for the stages. A program that imports the package keeps its own ways."""

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
"""Cores are kept busy by running tasks side by side, and sums then come out the same on any number
of them. The numerical libraries read these variables when they are first imported."""

COLLECT_AFTER = 100_000
"""New objects between runs of the cycle collector. At Python's 700, it takes a tenth of discovery."""
