"""Fetching pretrained models and choosing the device that runs them."""
