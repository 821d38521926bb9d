"""AD Studio: write audio description with a model at your side."""

__version__ = "0.1.0"
