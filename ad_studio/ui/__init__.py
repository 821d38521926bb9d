"""The editor. The only package that imports PySide6."""

import os

# Notes on codecs and sound servers that we do not use. Some come as Qt is imported, so this cannot wait.
os.environ.setdefault("QT_LOGGING_RULES", "qt.multimedia.*=false")
