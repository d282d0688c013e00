"""Exact returns, best play, strategy cards and simulation. Importing the package loads no NumPy."""

import os

# The solvers share their work among the cores themselves. BLAS threads on top of theirs spin while they wait,
# which on a busy machine is many times slower. NumPy reads this when first imported; worker processes inherit it.
os.environ["OPENBLAS_NUM_THREADS"] = "1"
