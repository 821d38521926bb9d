"""Described films and timelines, read for training and evaluation."""
