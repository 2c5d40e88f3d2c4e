"""`python -m lab.bench` measures, and `python -m lab.bench --publish` writes the docs."""

import time
from pathlib import Path

import click
import cv2

from appliance.errors import InputError
from appliance.recognizer import warm_up
from lab.bench import cpu
from lab.bench.contenders import RIVALS, SETTINGS, run
from lab.bench.material import Material
from lab.bench.plots import draw_plots
from lab.bench.results import Results
from lab.bench.tables import fill, tables
from lab.bench.trials import SECTIONS

_DOCS = Path(__file__).parents[2] / "docs"
_SECTIONS, _CONTENDERS = [*SECTIONS, "cpu"], [*SETTINGS, *RIVALS]
_PATH = click.Path(path_type=Path)


@click.command(context_settings={"show_default": True})
@click.option("-s", "--section", "sections", type=click.Choice(_SECTIONS), multiple=True)
@click.option("-c", "--contender", "contenders", type=click.Choice(_CONTENDERS), multiple=True)
@click.option("--sample", type=click.IntRange(1), help="At most this many photos or videos each.")
@click.option("--data", type=_PATH, default="../shared/data")
@click.option("--photos", type=click.Choice(["check", "train"]), default="check")
@click.option("--snapshots", type=_PATH, help="A folder of everyday photos, for that section.")
@click.option("--mediapipe", "python", type=_PATH, default=".venv-mediapipe/bin/python")
@click.option("--publish", is_flag=True, help="Only write the kept results into docs/.")
def main(
    sections: tuple[str, ...],
    contenders: tuple[str, ...],
    sample: int | None,
    data: Path,
    photos: str,
    snapshots: Path | None,
    python: Path,
    publish: bool,
) -> None:
    """Run every section for every contender, or those named, and print the tables.

    --mediapipe is the Python of an environment that has MediaPipe. Results on a sample or on
    the training photos are kept apart, and are never published.
    """
    if publish:
        _publish()
        return
    contenders = contenders or tuple(_CONTENDERS)
    if not (data / f"hagrid-rooms-{photos}.zip").is_file():
        raise click.UsageError(
            f"{data} holds no hagrid-rooms-{photos}.zip; give its folder with --data"
        )
    if RIVALS.keys() & contenders and not python.is_file():
        raise click.UsageError(f"{python} is missing; give MediaPipe's Python with --mediapipe")
    cv2.setNumThreads(1)
    warm_up()
    results = _results(photos, sample)
    try:
        material = Material(data, photos, snapshots)
        for section in sections or _SECTIONS:
            _measure_section(section, contenders, sample, material, results, python)
    except InputError as error:
        raise click.UsageError(str(error)) from None
    for name, table in tables(results, sections or _SECTIONS).items():
        click.echo(f"\n{name}\n{table}")


def _measure_section(
    section: str,
    contenders: tuple[str, ...],
    sample: int | None,
    material: Material,
    results: Results,
    python: Path,
) -> None:
    if section == "cpu":
        if timed := [contender for contender in cpu.CONTENDERS if contender in contenders]:
            results.save(section, "all", cpu.measure(material, timed, sample, python))
        return
    for contender, count in SECTIONS[section].counts.items():
        if contender in contenders:
            start, count = time.monotonic(), min(filter(None, (count, sample)), default=None)
            outcomes = list(run(contender, SECTIONS[section].trials(material, count), python))
            if outcomes:
                results.save(section, contender, outcomes)
            seconds = time.monotonic() - start
            click.echo(f"{section}, {contender}: {len(outcomes)} clips, {seconds:.0f} s", err=True)


def _publish() -> None:
    results, page = _results("check", None), _DOCS / "measurements.md"
    page.write_text(fill(page.read_text("utf-8"), tables(results, _SECTIONS)), "utf-8")
    draw_plots(results, _DOCS / "images")


def _results(photos: str, sample: int | None) -> Results:
    return Results(_DOCS.parent / ".cache/bench" / (f"{photos}-{sample}" if sample else photos))


if __name__ == "__main__":
    main()
