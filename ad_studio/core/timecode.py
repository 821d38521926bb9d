"""Timecode labels. They name frames; the clock itself is milliseconds from the first picture."""

import math
import re
from dataclasses import dataclass, replace
from fractions import Fraction

_LABEL = re.compile(r"(\d{1,2})[:;.](\d\d)[:;.](\d\d)([:;.])(\d{2,3})")


@dataclass(frozen=True)
class Timecode:
    rate: Fraction
    drop_frame: bool = False
    first_frame: int = 0  # the number of the first picture's label

    @classmethod
    def styled_as(cls, rate: Fraction, label: str) -> "Timecode":
        """From zero, and drop-frame if the label is."""
        return cls(rate, drop_frame=";" in label and rate in (Fraction(30000, 1001), Fraction(60000, 1001)))

    @classmethod
    def starting_at(cls, rate: Fraction, label: str) -> "Timecode":
        """From a movie's own start timecode, or from zero if it has none that makes sense."""
        plain = cls.styled_as(rate, label)
        try:
            return replace(plain, first_frame=plain.frame_of(label))
        except ValueError:
            return cls(rate)

    @property
    def nominal(self) -> int:
        return max(1, round(self.rate))

    @property
    def _dropped(self) -> int:
        """Labels skipped at the start of each minute but every tenth."""
        return self.nominal // 15 if self.drop_frame else 0

    @property
    def start(self) -> Fraction:
        """Seconds of real time from 00:00:00:00 to the first picture."""
        return self.first_frame / self.rate

    def time_of(self, frame: int) -> int:
        """When a frame, counted from the first picture, comes on screen: to the nearest ms."""
        return math.floor(frame * 1000 / self.rate + Fraction(1, 2))

    def frame_at(self, time: int) -> int:
        """The frame on screen: the last whose `time_of` is not after `time`."""
        return math.ceil((time + Fraction(1, 2)) * self.rate / 1000) - 1

    def label(self, time: int) -> str:
        frame, dropped = self.first_frame + self.frame_at(time), self._dropped
        tens, rest = divmod(frame, 600 * self.nominal - 9 * dropped)
        frame += dropped * (9 * tens + max(0, rest - dropped) // (60 * self.nominal - dropped))
        seconds, frames = divmod(frame, self.nominal)
        separator = ";" if self.drop_frame else ":"
        return f"{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{separator}{frames:02}"

    def frame_of(self, label: str) -> int:
        """The number of a label, counted from 00:00:00:00."""
        if not (match := _LABEL.fullmatch(label.strip())):
            raise ValueError(f"{label} is not a timecode like 00:01:02:03")
        hours, minutes, seconds, frames = (int(match[group]) for group in (1, 2, 3, 5))
        skipped = minutes % 10 and seconds == 0 and frames < self._dropped
        if hours > 23 or minutes > 59 or seconds > 59 or frames >= self.nominal or skipped:
            raise ValueError(f"no frame has the timecode {label} at {float(self.rate):.5g} frames a second")
        minutes += 60 * hours
        return (60 * minutes + seconds) * self.nominal + frames - self._dropped * (minutes - minutes // 10)

    def parse(self, label: str) -> int:
        """The time of a label."""
        frame = self.frame_of(label) - self.first_frame
        day = 24 * (3600 * self.nominal - 54 * self._dropped)
        if -day // 2 <= frame < 0:
            raise ValueError(f"{label} is before the film starts, at {self.label(0)}")
        return self.time_of(frame % day)


def frame_rate(text: str) -> Fraction:
    """25, 30000/1001, or 23.976 and its kin, which stand for the exact rate."""
    try:
        rate = Fraction(text.replace(",", "."))
    except (ValueError, ZeroDivisionError):
        rate = Fraction(0)
    if not 1 <= rate <= 240:
        raise ValueError(f"{text} is not a frame rate")
    exact = Fraction(round(rate) * 1000, 1001)
    return exact if rate.denominator > 1 and abs(rate - exact) < 0.006 else rate


def clock(time: int, decimal_mark: str = ".") -> str:
    """00:01:02.345, counted from the first picture."""
    seconds, thousandths = divmod(time, 1000)
    return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{decimal_mark}{thousandths:03}"
