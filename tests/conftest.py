import os

import matplotlib

matplotlib.use("agg")
# Tests run two at a time, and BLAS threads would only wait for each other.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
