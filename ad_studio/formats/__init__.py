"""Scripts and audio in and out, one module a format."""
