"""Speaking cues and mixing them over the programme."""
