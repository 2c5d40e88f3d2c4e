"""numba does not sync its cache, so a pulled plug can leave anything in it."""

import errno
import os
import random
import runpy
import subprocess
import sys
import tempfile

import numba
import pytest

SOURCE = "from appliance.jit import kernel\n@kernel\ndef twice(x):\n    return 2 * x\n"


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Loads a kernel afresh, checks its answer, and says whether it came from the cache."""
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path / "cache"))
    (tmp_path / "doubling.py").write_text(SOURCE)

    def start():
        twice = runpy.run_path(str(tmp_path / "doubling.py"), run_name=__name__)["twice"]
        assert twice(21) == 42
        return bool(twice.stats.cache_hits)

    return start


@pytest.mark.parametrize(
    ("imported", "answer"),
    [("from kit.b import twice", "twice(x)"), ("from kit import c", "c.FACTOR * x")],
)
def test_a_kernel_follows_a_change_to_a_constant_however_far_away(tmp_path, imported, answer):
    (kit := tmp_path / "kit").mkdir()
    (kit / "a.py").write_text(
        f"{imported}\n" + SOURCE.replace("twice", "a").replace("2 * x", answer)
    )
    (kit / "b.py").write_text("from kit.c import FACTOR\n" + SOURCE.replace("2", "FACTOR"))
    script = f"import sys; sys.path.append({str(tmp_path)!r}); from kit.a import a; print(a(1))"
    for factor in 2, 20:
        (kit / "c.py").write_text(f"FACTOR = {factor}")
        assert int(subprocess.check_output([sys.executable, "-B", "-c", script])) == factor


def emptied(data, at):
    return b""


def cut(data, at):
    return data[:at]


def zeroed(data, at):
    return data[:at] + bytes(len(data[at : at + 512])) + data[at + 512 :]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]


@pytest.mark.parametrize("damage", [emptied, cut, zeroed, flipped])
@pytest.mark.parametrize("suffix", ["nbi", "nbc", "seal"])
def test_a_damaged_file_is_compiled_again_once(start, tmp_path, damage, suffix):
    rng = random.Random(damage.__name__)
    assert not start()
    for _ in range(3):
        [path] = tmp_path.rglob(f"*.{suffix}")
        data = path.read_bytes()
        path.write_bytes(damage(data, rng.randrange(len(data) - 1)))
        assert not start()
        assert start()


def failing(cause):
    def fail(*arguments, **options):
        raise OSError(cause, os.strerror(cause))

    return fail


def test_a_full_disk_costs_only_the_saving(start, monkeypatch, caplog):
    monkeypatch.setattr(os, "replace", failing(errno.ENOSPC))
    assert not start() and not start()
    assert caplog.text.count(os.strerror(errno.ENOSPC)) == 1


@pytest.mark.parametrize("cached", [False, True])
def test_a_read_only_disk_still_gives_what_it_has(start, monkeypatch, cached):
    if cached:
        start()
    probe = tempfile.TemporaryFile

    def read_only(dir):  # but for /tmp, which is in memory
        return (probe if "beckon-kernels-" in dir else failing(errno.EROFS))(dir=dir)

    monkeypatch.setattr(tempfile, "TemporaryFile", read_only)
    assert start() == cached


def test_with_nowhere_to_write_kernels_still_run(start, monkeypatch):
    monkeypatch.setattr(tempfile, "TemporaryFile", failing(errno.EROFS))
    monkeypatch.setattr(tempfile, "TemporaryDirectory", failing(errno.EROFS))
    assert not start()
