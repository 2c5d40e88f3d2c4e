"""Train the reader of strokes, on made-up drawings and the tuning half of the real tracks."""

from itertools import pairwise
from pathlib import Path

import click
import numpy as np
import torch
from torch import nn

from appliance.gestures.motion.reader import ANSWERS, SIDE, STRIDE, WEIGHTS, describe
from lab.motion.paths import RATE, Track, tracks
from lab.strokes.made import MAKERS, Random
from lab.strokes.real import Real

CHANNELS = (5, 32, 64, 64, 96)
DRAWINGS, BATCH, STEPS = 120_000, 256, 6000
_MIRRORED = {"swipe_left": "swipe_right", "circle_clockwise": "circle_anticlockwise"}
_MIRRORED |= {after: before for before, after in _MIRRORED.items()}


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), default="../shared/data")
def main(data: Path) -> None:
    torch.set_num_threads(1)
    np.savez(WEIGHTS, *train(*examples(list(tracks(data, "tune")), DRAWINGS)))


def examples(recorded: list[Track], count: int) -> tuple[torch.Tensor, torch.Tensor]:
    """Descriptions and answers, each also mirrored."""
    rng, real = np.random.default_rng(0), Real(recorded)
    makers = MAKERS | {real.stroke: 16, real.other: 16}
    shares = np.array(list(makers.values()))
    rows, answers = [], []
    for i in rng.choice(len(makers), count, p=shares / shares.sum()):
        drawing, name = list(makers)[i](rng)
        rows.append(describe(*_tracked(drawing, rng, loosely=i >= len(MAKERS))))
        answers.append([ANSWERS.index(name), ANSWERS.index(_MIRRORED.get(name or "", name))])
    plain = torch.tensor(np.array(rows, np.float32))
    both = torch.stack([plain, plain * torch.tensor([-1, 1, -1, 1, 1])], 1)
    return both.flatten(0, 1).transpose(1, 2), torch.tensor(answers).flatten()


def _tracked(drawing: np.ndarray, rng: Random, loosely: bool) -> tuple[np.ndarray, np.ndarray]:
    """As the tracker would give it. Real drawings are few, so they are varied `loosely`."""
    spread = 0.11 if loosely else 0.03
    shape = np.eye(2) * np.exp(rng.normal(0, spread)) + rng.normal(0, 0.75 * spread, (2, 2))
    pace, fps = np.exp(rng.normal(0, 1.5 * spread)), rng.choice((10, 15, 15, 30))
    times = np.arange(-0.3 + rng.random() / fps, len(drawing) / RATE / pace + 0.3, 1 / fps)
    path = np.interp(times * pace * RATE, np.arange(len(drawing)), drawing)
    points = np.column_stack([path.real, path.imag]) @ shape
    points += rng.normal(0, rng.uniform(0.005, 0.035), points.shape)
    points += rng.normal(0, rng.uniform(0, 0.05) / np.sqrt(fps), points.shape).cumsum(0)
    seen = rng.random(len(times)) > rng.choice((0, 0.15))
    return (points @ (1, 1j))[seen], times[seen]


def train(descriptions: torch.Tensor, answers: torch.Tensor) -> list[np.ndarray]:
    """The weights as the reader applies them."""
    torch.manual_seed(0)
    filters = [nn.Conv1d(*pair, SIDE, STRIDE) for pair in pairwise(CHANNELS)]
    head = nn.Conv1d(CHANNELS[-1], len(ANSWERS), 1)
    model = nn.Sequential(*(part for layer in filters for part in (layer, nn.ReLU())), head)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=0.05)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.005, STEPS)
    for step in range(1, STEPS + 1):
        batch = torch.randint(len(answers), (BATCH,))
        loss = nn.functional.cross_entropy(model(descriptions[batch])[..., 0], answers[batch])
        optimiser.zero_grad()
        loss.backward()
        optimiser.step()
        schedule.step()
        if step % 2000 == 0:
            print(f"step {step}: loss {loss.item():.3f}", flush=True)
    return [
        torch.vstack([layer.weight.flatten(1).T, layer.get_parameter("bias")])
        .detach()
        .half()
        .numpy()
        for layer in (*filters, head)
    ]


if __name__ == "__main__":
    main()
