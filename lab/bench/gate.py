"""`python -m lab.bench.gate` fails if accuracy has fallen behind the committed scores."""

import json
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import click
import cv2

from appliance.recognizer import warm_up
from lab.bench.contenders import run
from lab.bench.material import Material
from lab.bench.results import Outcome
from lab.bench.trials import SECTIONS

SCORES = Path(__file__).with_name("scores.json")
# How much of each section's material is played.
SAMPLES = {
    "commands": 60,
    "others": 54,
    "letters": 12,
    "tones": 14,
    "signed": None,
    "snapshots": 500,
    "everyday": 10,
    "screens": 2,
    "mirrors": 30,
    "posters": 10,
}
_SLACK = 1  # clips a section: processors round differently, which can tip a doubtful one

Scores = dict[str, dict[str, int]]


def score(outcomes: Iterable[Outcome]) -> dict[str, int]:
    """`wrong` is any gesture but the one that was asked for. Only HaGRID's `one` may point."""
    outcomes = list(outcomes)
    return {
        "clips": len(outcomes),
        "right": sum(o.right for o in outcomes),
        "wrong": sum(o.wrong for o in outcomes),
        "pointer": sum(o.pointed for o in outcomes if not o.name.startswith("one/")),
    }


def regressions(committed: Scores, measured: Scores) -> Iterator[str]:
    for section, new in measured.items():
        old = committed[section]
        losses = {figure: new[figure] - old[figure] for figure in ("wrong", "pointer")}
        losses["right"] = old["right"] - new["right"]
        if new["clips"] != old["clips"]:
            yield f"{section}: {new['clips']} clips, but the scores are for {old['clips']}"
        for figure in (figure for figure, loss in losses.items() if loss > _SLACK):
            yield f"{section}: {figure} went from {old[figure]} to {new[figure]}"


@click.command(help=__doc__)
@click.option("--data", type=click.Path(exists=True, path_type=Path), default="../shared/data")
@click.option("--accept", is_flag=True, help="Write what is measured as the scores to keep.")
def main(data: Path, accept: bool) -> None:
    cv2.setNumThreads(1)
    warm_up()
    material, measured = Material(data), {}
    for section, count in SAMPLES.items():
        measured[section] = score(run("beckon", SECTIONS[section].trials(material, count), Path()))
        click.echo(f"{section}: {measured[section]}")
    if accept:
        SCORES.write_text(json.dumps(measured, indent=2) + "\n")
    elif fallen := list(regressions(json.loads(SCORES.read_bytes()), measured)):
        sys.exit("\n".join(["Behind the committed scores:", *fallen]))


if __name__ == "__main__":
    main()
