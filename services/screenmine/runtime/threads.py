"""Keeps the numerical libraries to one thread.

Cores are kept busy by running tasks side by side, and sums then come out the same on any number
of them. The libraries read these variables when they are first imported.
"""

ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
