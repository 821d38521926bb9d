"""The colours of each look."""

from typing import NamedTuple

from ad_studio.core.cue import Status


class Look(NamedTuple):
    title: str
    window: str
    panel: str
    field: str
    raised: str  # a button's face
    edge: str  # and its outline
    line: str
    text: str
    muted: str
    disabled: str
    accent: str  # behind white text
    selection: str
    focus: str
    notice: str
    alarm: str  # behind a failure's message
    error: str
    warning: str
    good: str
    wave: str
    dialogue: str
    playhead: str

    @property
    def status(self) -> dict[Status, str]:
        return {Status.PROPOSED: self.warning, Status.ACCEPTED: self.good, Status.REJECTED: self.muted}


LOOKS = {
    "dark": Look(
        "Dark",
        *("#17191d", "#1e2126", "#121417", "#2b2f37", "#2b2f37", "#3a3f49"),
        *("#e8eaee", "#a3aab6", "#737a86"),
        *("#1f6fd6", "#233a5a", "#7db7ff", "#22344d", "#57262a"),
        *("#ff8a80", "#f2c261", "#5fd19a", "#5f6c80", "#b79cf2", "#ff5d5d"),
    ),
    "light": Look(
        "Light",
        *("#e6e8ec", "#f8f9fb", "#ffffff", "#e9ebef", "#c3c8d1", "#cfd3da"),
        *("#16191e", "#4d5563", "#949aa5"),
        *("#1a60bd", "#d3e4fb", "#0b57c2", "#d3e4fb", "#fbd9d6"),
        *("#b3261e", "#7d5200", "#0f6b3f", "#8794a8", "#6741c4", "#d81e1e"),
    ),
    "contrast": Look(
        "High contrast",
        *("#000000", "#000000", "#000000", "#000000", "#ffffff", "#8c8c8c"),
        *("#ffffff", "#ffffff", "#a0a0a0"),
        *("#0037da", "#00238c", "#ffff00", "#00238c", "#6b0000"),
        *("#ffa8a8", "#ffff00", "#3fff8c", "#b4b4b4", "#00ffff", "#ff40ff"),
    ),
}
