"""From a film's analysis to proposed cues."""
