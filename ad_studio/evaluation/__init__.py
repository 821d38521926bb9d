"""Scores for where cues lie and what they say."""
