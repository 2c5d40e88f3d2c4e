"""Results as Markdown tables, written between `<!-- bench:NAME -->` and `<!-- /bench -->`."""

import re
from collections.abc import Callable, Collection, Iterable
from statistics import median

from scipy.stats import chi2

from lab.bench.clips import APPEARS
from lab.bench.results import Outcome, Results
from lab.bench.trials import SECTIONS

TITLES = {
    "beckon": "Beckon",
    "beckon-yuv": "Beckon, YUV",
    "paper": "method `paper`",
    "mediapipe": "MediaPipe",
    "tiles": "MediaPipe on tiles",
    "no-skin": "no skin",
    "no-shape": "no blobs and ridges",
    "no-layers": "no layered sampling",
    "no-confirmer": "no confirmer",
    "no-judge": "no judge",
}
Cell = Callable[[list[Outcome]], str]


def upper_bound(events: int) -> float:
    """The largest Poisson mean that this count does not rule out at 95%."""
    return chi2.ppf(0.95, 2 * events + 2) / 2


def _share(hits: int, total: int) -> str:
    return f"{hits / total:.{2 if total > 1000 else 1}%} ({hits}/{total})"


def _right(outcomes: list[Outcome]) -> str:
    return _share(sum(o.right for o in outcomes), len(outcomes))


def _wrong(outcomes: list[Outcome]) -> str:
    return _share(sum(o.wrong for o in outcomes), len(outcomes))


def _right_or_fired(outcomes: list[Outcome]) -> str:
    if outcomes[0].expected is None:
        return f"{_wrong(outcomes)} fire"
    return f"{_right(outcomes)}, {sum(o.wrong for o in outcomes)} wrong"


def _delay(outcomes: list[Outcome]) -> str:
    delays = [o.gestures[0][1] - APPEARS for o in outcomes if o.right]
    return f"{median(delays):.2f} s ({len(delays)}/{len(outcomes)} right)" if delays else "never"


def _rate(outcomes: list[Outcome]) -> str:
    actions, minutes = sum(len(o.gestures) for o in outcomes), sum(o.seconds for o in outcomes) / 60
    bound, pointers = upper_bound(actions) / minutes * 24 * 60, sum(o.pointed for o in outcomes)
    return f"{actions} in {minutes:.1f} min (under {bound:.0f} a day); pointer taken in {pointers}"


def _fired_or_pointed(outcomes: list[Outcome]) -> str:
    pointed = _share(sum(o.pointed for o in outcomes), len(outcomes))
    return f"{_wrong(outcomes)} fire; {pointed} take the pointer"


_TABLES: dict[str, tuple[str, Cell]] = {
    "right": ("commands", _right),
    "wrong": ("commands", _wrong),
    "others": ("others", _wrong),
    "delay": ("delay", _delay),
    "pairs": ("pairs", _right_or_fired),
    "letters": ("letters", _right_or_fired),
    "tones": ("tones", _right_or_fired),
    "everyday": ("everyday", _rate),
    "signed": ("signed", _right_or_fired),
    "snapshots": ("snapshots", _fired_or_pointed),
    "screens": ("screens", _right_or_fired),
    "mirrors": ("mirrors", _right_or_fired),
    "posters": ("posters", _wrong),
    "ablation": ("ablation", _right_or_fired),
}


def tables(results: Results, sections: Collection[str]) -> dict[str, str]:
    """By name, these sections' tables for which there are results."""
    made = {name: _table(results, *how) for name, how in _TABLES.items() if how[0] in sections}
    if "cpu" in sections:
        made["cpu"] = _cpu(results)
    return {name: table for name, table in made.items() if table}


def fill(page: str, made: dict[str, str]) -> str:
    """The page with these tables between their markers. Other tables stay as they are."""

    def replace(match: re.Match[str]) -> str:
        return f"{match[1]}{made[match[2]]}\n{match[3]}" if match[2] in made else match[0]

    return re.sub(r"(<!-- bench:(\w+) -->\n).*?(<!-- /bench -->)", replace, page, flags=re.DOTALL)


def _markdown(contenders: Iterable[str], rows: list[list[str]]) -> str:
    header = ["", *(TITLES[contender] for contender in contenders)]
    return "\n".join(f"| {' | '.join(row)} |" for row in [header, ["---"] * len(header), *rows])


def _table(results: Results, section: str, cell: Cell) -> str:
    columns = {
        c: found for c in SECTIONS[section].counts if (found := results.outcomes(section, c))
    }
    groups = sorted({group for found in columns.values() for group in found})
    if section != "letters":  # its groups come in a random order
        groups = list(dict.fromkeys(group for found in columns.values() for group in found))
    rows = [[g, *(cell(c[g]) if g in c else "" for c in columns.values())] for g in groups]
    if len(groups) > 1 and (cell is _wrong or section in ("letters", "everyday")):
        everything = ([o for group in c.values() for o in group] for c in columns.values())
        rows.append(["all", *map(cell, everything)])
    return _markdown(columns, rows) if rows else ""


def _cpu(results: Results) -> str:
    if not (cpu := results.load("cpu", "all")):
        return ""
    rows = []
    for scene, spent in cpu["scenes"].items():
        means = [f"{times['mean']:.2f} ms" for times in spent.values()]
        rows.append([f"{scene}: mean", *means])
        if "mediapipe" in spent:
            shares = (times["mean"] / spent["mediapipe"]["mean"] for times in spent.values())
            rows.append([f"{scene}: share of MediaPipe's", *(f"{s:.1%}" for s in shares)])
        rows.append([f"{scene}: worst frame", *(f"{t['worst']:.2f} ms" for t in spent.values())])
    start = cpu["start"]
    memory = f" and {start['megabytes']:.0f} MB at its peak" if start["megabytes"] else ""
    return (
        f"{_markdown(spent, rows)}\n\nProcessor: {cpu['processor']}. With a warm cache, loading "
        f"the service's modules and every kernel takes {start['seconds']:.1f} s of CPU{memory}."
    )
