"""Nothing that an owner stored is lost."""

import errno
import os
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from appliance.config.schema import Config
from appliance.devices.ir.brands import brand_codes
from appliance.devices.ir.code import Code
from appliance.devices.verbs import TV_KEYS
from appliance.errors import InputError
from appliance.state.state import State

SAMPLES = Path(__file__).parents[1] / "devices/samples"
CODE = Code(38_000, ((500, 500, 500),))


def test_version_1_files_still_open():
    shutil.copy(SAMPLES / "tv-v1.json", State().tv.store.path)
    mute = Code(36_000, ((900, 900, 1800), (1800, 900, 900)))
    assert State().tv.codes() == brand_codes("lg") | {"mute": mute}
    shutil.copy(SAMPLES / "pause-v1.json", State().pause.store.path)
    assert State().pause.is_on


def test_own_codes_stay_with_their_brand():
    library = State().tv
    library.add({"power": CODE})
    library.choose("sony")
    assert library.codes() == brand_codes("sony")
    library.choose(None)
    assert library.codes() == {"power": CODE}


def test_config_file_wins():
    State().tv.choose("sony")
    assert State(Config(tv={"brand": "lg"})).tv.codes() == brand_codes("lg")
    with pytest.raises(InputError, match="change it to sharp there"):
        State(Config(tv={"brand": "lg"})).tv.choose("sharp")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "damaged"),
        ("[" * 100_000, "damaged"),
        ('{"version": 1, "brand": 3, "own": {}}', "damaged"),
        ((SAMPLES / "tv-v1.json").read_text().replace("900", '"end remote"'), "damaged"),
        ('{"version": 2}', "newer Beckon"),
    ],
    ids=range(5),
)
def test_unreadable_file_is_named_and_never_overwritten(text, cause):
    library = State().tv
    library.store.path.write_text(text)
    with pytest.raises(InputError, match=cause):
        library.add({"power": CODE})
    assert library.store.path.read_text() == text


@pytest.mark.parametrize(("call", "number"), [("fsync", errno.ENOSPC), ("open", errno.EROFS)])
def test_full_or_read_only_disk_keeps_the_old_file_and_still_pauses(monkeypatch, call, number):
    library = State().tv
    library.choose("lg")

    def fail(*_):
        raise OSError(number, os.strerror(number))

    with monkeypatch.context() as patch:
        patch.setattr(os, call, fail)
        with pytest.raises(InputError, match=os.strerror(number)):
            library.choose("sony")
        pause = State().pause
        with pytest.raises(InputError, match="a restart will forget it"):
            pause.switch(True)
    assert pause.is_on and library.brand() == "lg"
    assert list(library.store.path.parent.iterdir()) == [library.store.path]


def test_kill_in_the_middle_of_saving_loses_nothing():
    library = State().tv
    library.add({"power": CODE})
    script = """
from appliance.state.state import State
print(flush=True)
while True: State().tv.choose(None)"""
    for delay in range(6):
        with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE) as saver:
            saver.stdout.readline()
            time.sleep(0.01 + delay * 0.003)
            saver.kill()
        assert saver.returncode == -signal.SIGKILL
        assert library.codes() == {"power": CODE}
    library.choose(None)
    assert list(library.store.path.parent.iterdir()) == [library.store.path]


def test_simultaneous_updates_are_all_kept():
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda key: State().tv.add({key: CODE}), TV_KEYS))
    assert set(State().tv.codes()) == set(TV_KEYS)


def test_damaged_pause_file_means_paused(tmp_path):
    (tmp_path / "pause.json").write_text("{")
    assert State(scratch=tmp_path).pause.is_on
