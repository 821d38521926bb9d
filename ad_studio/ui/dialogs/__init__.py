"""The editor's dialogs, one a module."""
