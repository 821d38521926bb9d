"""Checking and exporting a script, for the editor and the command line alike."""
