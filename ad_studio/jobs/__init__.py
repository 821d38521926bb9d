"""Work that runs in the background, and its messages."""
