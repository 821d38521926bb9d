"""The loss plot."""

from pathlib import Path

from matplotlib.figure import Figure

from ad_studio.core.files import replacing
from ad_studio.learning.resume import Log


def plot_losses(log: Log, path: Path) -> None:
    """A panel for each loss: training and held out."""
    names = [name for name in log[-1] if f"{name} (held out)" in log[-1]]
    figure = Figure(figsize=(4 * max(1, len(names)), 3.2), layout="constrained")
    for number, name in enumerate(names, start=1):
        axes = figure.add_subplot(1, len(names), number, title=name, xlabel="step")
        for key, label in ((name, "training"), (f"{name} (held out)", "held out")):
            rows = [row for row in log if key in row]
            axes.plot([row["step"] for row in rows], [row[key] for row in rows], marker=".", label=label)
        axes.legend()
    with replacing(path) as scratch:
        figure.savefig(scratch)
