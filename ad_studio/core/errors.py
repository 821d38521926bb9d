"""Failures that the user can understand and mend."""


class StudioError(Exception):
    """Its message is one line that names the file and the cause, fit to show as it is."""


class Cancelled(Exception):
    """The user stopped a long job."""


def explain(error: BaseException) -> str:
    """One line for the user, whatever went wrong."""
    if isinstance(error, StudioError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.filename}: {error.strerror}" if error.filename else error.strerror
    return " ".join(f"{type(error).__name__}: {error}".split())
