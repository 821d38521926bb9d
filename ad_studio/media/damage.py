"""What is wrong with a movie file, in words."""

from collections.abc import Collection

from ad_studio.core.timecode import clock


def named(what: str, times: Collection[int]) -> list[str]:
    """One sentence, or none if there are no times."""
    seconds = sorted({time // 1000 for time in times})
    more = f" and {len(seconds) - 3} more places" if len(seconds) > 3 else ""
    return [f"{what} at {', '.join(clock(1000 * second)[:8] for second in seconds[:3])}{more}."] if seconds else []
