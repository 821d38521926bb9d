"""Time, cues, edits and checks. Standard library only."""
