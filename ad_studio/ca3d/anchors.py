"""Every span of a window that an event could fill (equations 6, 7 and 9)."""

import torch
from torch import Tensor, nn


class Anchors(nn.Module):
    """M = N(N + 1) / 2 candidates, shortest first."""

    starts: Tensor  # [M]
    stops: Tensor  # [M], one past the last frame
    members: Tensor  # C of equation 6: [M, N]

    def __init__(self, window: int) -> None:
        super().__init__()
        spans = [(start, start + n) for n in range(1, window + 1) for start in range(window - n + 1)]
        starts, stops = torch.tensor(spans).T
        frames = torch.arange(window)
        members = (frames >= starts[:, None]) & (frames < stops[:, None])
        self.register_buffer("starts", starts.clone(), persistent=False)
        self.register_buffer("stops", stops.clone(), persistent=False)
        self.register_buffer("members", members.float(), persistent=False)

    @property
    def lengths(self) -> Tensor:
        return self.stops - self.starts

    def pool(self, x: Tensor) -> Tensor:
        """Equation 7: [batch, N, width] to [batch, M, width]."""
        return (self.members / self.lengths[:, None]) @ x

    def iou(self, events: Tensor) -> Tensor:
        """[..., 2] starts and stops in frames, which may pass the window's ends, to [..., M]."""
        start, stop = events[..., :1], events[..., 1:]
        shared = (torch.minimum(stop, self.stops) - torch.maximum(start, self.starts)).clamp(min=0)
        return shared / (stop - start + self.lengths - shared)

    def match(self, events: Tensor) -> Tensor:
        """The detector's target: how far each anchor counts as the event. Shapes as in `iou`.

        Half is for holding the event's middle and half for an IoU above 0.5. Of spans that do not
        overlap only one can earn either, so a sum over spans counts events found, and none twice.
        """
        middle = events.mean(dim=-1, keepdim=True)
        holds = (self.starts <= middle) & (middle < self.stops)
        return (holds + torch.sigmoid(20 * (self.iou(events) - 0.5))) / 2

    def frame_weights(self, probabilities: Tensor, top_k: int) -> Tensor:
        """What equation 9 multiplies each frame by: [batch, M] to [batch, N].

        Gradients flow through the probabilities, which is how the script teaches the detector.
        """
        best = probabilities.topk(top_k)
        return (best.values[..., None] * self.members[best.indices]).mean(dim=1)
