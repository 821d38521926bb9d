"""Picture and sound. Our own mixed sound is the master clock, and the picture follows it."""
