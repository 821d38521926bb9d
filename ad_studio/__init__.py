"""AD Studio: write audio description with a model at your side."""

import os

__version__ = "0.1.0"

# torch's idle threads spin for milliseconds. When anything else wants a core, such as the film that is playing,
# that makes drafting many times slower. OpenMP reads these as torch is imported.
os.environ.setdefault("GOMP_SPINCOUNT", "20000")
os.environ.setdefault("KMP_BLOCKTIME", "0")
