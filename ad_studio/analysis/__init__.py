"""What is measured from a film: dialogue, waveform, cuts and CLIP features."""
