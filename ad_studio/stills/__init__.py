"""Stills with alt text, after Lincker, Guinaudeau and Satoh's AD2AT."""
