"""numba does not sync its cache, so a pulled plug can leave anything in it."""

import errno
import importlib
import os
import random
import runpy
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


def test_a_kernel_follows_a_change_to_one_that_it_imports(tmp_path, monkeypatch):
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "dont_write_bytecode", True)
    caller = tmp_path / "caller.py"
    caller.write_text("from callee import *\n@kernel\ndef more(x):\n    return twice(x) + 1\n")
    for factor in 2, 20:
        (tmp_path / "callee.py").write_text(SOURCE.replace("2", str(factor)))
        assert importlib.import_module("caller").more(1) == factor + 1
        del sys.modules["caller"], sys.modules["callee"]


def emptied(data, at):
    return b""


def cut(data, at):
    return data[:at]


def zeroed(data, at):
    return data[:at] + bytes(len(data[at : at + 512])) + data[at + 512 :]


def flipped(data, at):
    return data[:at] + bytes([data[at] ^ 4]) + data[at + 1 :]


@pytest.mark.parametrize("damage", [emptied, cut, zeroed, flipped])
@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
def test_a_damaged_file_is_compiled_again_once(start, tmp_path, damage, suffix):
    rng = random.Random(damage.__name__)
    assert not start()
    for _ in range(3):
        [path] = tmp_path.rglob(f"*.{suffix}")
        data = path.read_bytes()
        path.write_bytes(damage(data, rng.randrange(len(data) - 20)))
        assert not start() or suffix == "nbi"  # not every bit of an index matters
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
    monkeypatch.setattr(tempfile, "TemporaryFile", failing(errno.EROFS))
    monkeypatch.setattr(os, "replace", failing(errno.EROFS))
    assert start() == cached
