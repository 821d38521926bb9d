"""Teaching CA³D from films, timelines and sentences."""
