"""Train the seeker and the judge, and write their weights into the package."""

import itertools
import pickle
import subprocess
from pathlib import Path

import click
import cv2
import torch

from appliance.vision.network import WEIGHTS, Network
from lab.training import corpus, sources
from lab.training.fit import fit
from lab.training.judge_lesson import JudgeLesson
from lab.training.model import JUDGE, SEEKER, Model
from lab.training.seeker_lesson import SeekerLesson

WORK = Path(".cache/training")
Folder = click.Path(exists=True, file_okay=False, path_type=Path)


@click.command(help=__doc__, context_settings={"show_default": True})
@click.option("--data", type=Folder, default="../shared/data", help="The data archives' folder.")
@click.option("--hagrid", type=Folder, help="Also learn from HaGRID as its authors publish it.")
@click.option("--hagrid-photos", default=500, help="Photos of each posture to take from it.")
@click.option("--mediapipe", default=".venv-mediapipe/bin/python", help="Labels crops' joints.")
@click.option("--work", type=Path, default=WORK, help="Checkpoints go on from here.")
@click.option("--out", type=Path, default=WEIGHTS, help="Where the weights go.")
@click.option("--seeker-minutes", default=55.0)
@click.option("--judge-minutes", default=175.0)
@click.option("--without", help="Leave out a shape, such as rock, to test teaching it.")
@click.option("--threads", default=1)
def main(
    data: Path,
    hagrid: Path | None,
    hagrid_photos: int,
    mediapipe: str,
    work: Path,
    out: Path,
    seeker_minutes: float,
    judge_minutes: float,
    without: str | None,
    threads: int,
) -> None:
    cv2.setNumThreads(1)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    for folder in (WORK, work, out):
        folder.mkdir(parents=True, exist_ok=True)

    if not (joints := WORK / "joints.npz").exists():
        print("Labelling the crops' joints")
        archives = [data / name for name in sources.CROP_ARCHIVES]
        subprocess.run(
            [mediapipe, "-m", "lab.training.label_joints", *archives, joints], check=True
        )
    if not (stored := WORK / f"corpus-{hagrid_photos if hagrid else 0}.pickle").exists():
        print("Cutting out and rendering hands")
        rooms = sources.rooms(data)
        if hagrid:
            more = sources.published_hagrid(hagrid, hagrid_photos, sources.check_set_ids(data))
            rooms = itertools.chain(rooms, more)
        stored.write_bytes(pickle.dumps(corpus.build(sources.crops(data, joints), rooms)))
    with stored.open("rb") as file:
        training, watching = pickle.load(file)
    if without:
        if out == WEIGHTS or work == WORK:
            raise click.UsageError("--without needs a --work and an --out of its own")
        training.sprites[:] = [s for s in training.sprites if without not in s.group]

    if seeker_minutes:
        seeking = SeekerLesson(training, watching)
        fit(Model(SEEKER, 16), seeking, seeker_minutes, work / "seeker.pt", out / "seeker.npz")
    if judge_minutes:
        judging = JudgeLesson(training, watching, Network(out / "seeker.npz"))
        fit(Model(JUDGE, 64), judging, judge_minutes, work / "judge.pt", out / "judge.npz")


if __name__ == "__main__":
    main()
