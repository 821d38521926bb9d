"""The timeline: what it shows, how it is painted, and what the mouse does to it."""
