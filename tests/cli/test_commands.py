"""The commands around the recogniser. tests/test_appliance.py runs them with the real one."""

import json
import signal
import subprocess
import sys

import numba
import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

from appliance.cli import COMMANDS, compiling, main
from appliance.media.files import open_media
from appliance.state.state import State
from tests.app.fakes import BrightnessRecognizer, ScriptedCamera, showing
from tests.media.samples import save_video
from tests.web.rig import draw_z


@pytest.fixture(autouse=True)
def _in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def beckon(*arguments, **parts):
    parts = {"recognizer": BrightnessRecognizer} | parts
    return CliRunner().invoke(main, arguments, obj=parts, catch_exceptions=False)


def photo(path, posture):
    Image.new("L", (64, 48), BrightnessRecognizer.POSTURES.index(posture)).save(path)


def video(path, *levels):
    pictures = [np.full((48, 64, 3), level, np.uint8) for level in levels for _ in range(5)]
    save_video(path, pictures, "ffv1", "bgr0")


@pytest.mark.parametrize("arguments", [["--help"], ["check-config", "a.yaml"], ["replay", "-h"]])
def test_quick_commands_load_no_heavy_library(tmp_path, pytestconfig, arguments):
    (tmp_path / "a.yaml").write_text("tv: {brand: sony}")
    arguments = [str(tmp_path / word) if "." in word else word for word in arguments]
    command = [sys.executable, "-X", "importtime", "-m", "appliance.cli", *arguments]
    run = subprocess.run(command, capture_output=True, text=True, cwd=pytestconfig.rootpath)
    loaded = {line.split("|")[-1].strip() for line in run.stderr.splitlines()}
    assert run.returncode == 0 and "click" in loaded
    assert not loaded & {"numpy", "numba", "av", "PIL", "gpiozero"}


@pytest.mark.parametrize("name", COMMANDS)
def test_each_listed_command_exists(name):
    assert name in beckon("--help").output and beckon(name, "--help").exit_code == 0


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check-config bad.yaml", "bad.yaml:1: unknown key lmap; did you mean lamp?"),
        ("check-config nope.yaml", "nope.yaml: No such file"),
        ("run --config bad.yaml", "unknown key lmap"),
        ("replay nope.mp4", "nope.mp4: No such file"),
        ("replay empty.mp4", "empty.mp4: is empty"),
        ("replay bad.yaml", "bad.yaml: "),
        ("replay a.png --method magic", "magic"),
        ("replay a.png --save a.png", "would overwrite"),
        ("replay a.png a.png --save b.gif", "takes one photo or video"),
        ("replay a.png --save no/b.gif", "cannot be written"),
        ("replay", "PATHS"),
        ("rplay", "rplay"),
    ],
)
def test_bad_input_gets_one_line_and_status_2(tmp_path, arguments, cause):
    (tmp_path / "bad.yaml").write_text("lmap: {}")
    (tmp_path / "empty.mp4").touch()
    photo("a.png", "five")
    result = beckon(*arguments.split())
    assert result.exit_code == 2 and cause in result.output and result.output.count("\n") == 1


def test_check_config_shows_the_bindings(tmp_path):
    (tmp_path / "a.yaml").write_text("bindings: {five: {action: tv.volume_up, repeat: on}}")
    result = beckon("check-config", "a.yaml")
    assert result.exit_code == 0 and "tv.volume_up, every 0.5 s while held" in result.output


def test_replay_prints_one_json_object_a_command():
    settings = []

    def make(given):
        settings.append(given)
        return BrightnessRecognizer(given)

    photo("a.png", "five")
    video("b.mkv", 0, 2, 0, 3)
    result = beckon("replay", ".", "--json", "--method", "PAPER", recognizer=make)
    assert [json.loads(line) for line in result.output.splitlines() if line[0] == "{"] == [
        {"source": "a.png", "t": 0.133, "gesture": "five", "action": "lamp.toggle"},
        {"source": "b.mkv", "t": 0.467, "gesture": "three", "action": "tv.power"},
        {"source": "b.mkv", "t": 1.133, "gesture": "two_up", "action": "tv.channel_down"},
    ]
    assert [(s.method, s.ignore_posters) for s in settings] == [("paper", False), ("paper", True)]


def test_one_bad_file_does_not_cost_the_rest_of_a_folder(tmp_path):
    (tmp_path / "a.jpg").write_text("no photo")
    photo("b.png", "five")
    result = beckon("replay", ".")
    assert result.exit_code == 2
    assert "a.jpg: is damaged" in result.output and "five -> lamp.toggle" in result.output


def test_replay_saves_an_annotated_video(tmp_path):
    video("a.mkv", 0, 0, 0)
    assert "No command was seen" in beckon("replay", "a.mkv", "--save", "b.mp4").output
    assert len(list(open_media(tmp_path / "b.mp4").pictures())) == 15


def test_run_acts_on_simulated_devices_and_stops_cleanly_on_sigterm():
    camera = ScriptedCamera(*showing("five", 5), lambda: signal.raise_signal(signal.SIGTERM))
    before = signal.getsignal(signal.SIGTERM)
    result = beckon("run", "--devices", "simulated", camera=camera)
    signal.signal(signal.SIGTERM, before)
    assert result.exit_code == 0 and "five -> lamp.toggle" in result.output
    assert camera.calls == ["open", "close"]


def test_track_watches_with_the_pages_settings():
    State().settings.change("recognition", "hold", to=2)
    holds = []

    def make(settings):
        holds.append(settings.hold)
        return BrightnessRecognizer(settings)

    assert beckon("track", camera=ScriptedCamera(), recognizer=make).exit_code == 0 and holds == [2]


def test_replay_uses_the_pages_bindings_but_not_the_pause_and_stores_nothing(folders):
    State().gestures.bind("five", "tv.mute")
    State().pause.switch(True)
    before = {path: path.read_bytes() for path in folders.rglob("*.json")}
    photo("a.png", "five")
    assert "five -> tv.mute" in beckon("replay", "a.png").output
    assert before == {path: path.read_bytes() for path in folders.rglob("*.json")}


def test_the_demo_reads_nothing_that_a_real_appliance_stored(tmp_path, folders, caplog):
    State().gestures.bind("five", "tv.mute")
    (folders / "state/taught.json").write_text("{")
    (tmp_path / "a.yaml").write_text("steps: []")
    caplog.clear()
    said = beckon("demo", "a.yaml", camera=ScriptedCamera(*showing("five", 5))).output
    assert "lamp.toggle" in said and not caplog.text


def teach_zed(examples):
    """Teaches at the camera, where the user draws some examples and then presses Ctrl-C."""
    recognizer = BrightnessRecognizer(None)

    def interrupt():
        draw_z(recognizer.lesson, examples)
        raise KeyboardInterrupt

    camera = ScriptedCamera(*showing(None, 1), interrupt)
    return beckon("teach", "zed", "--stroke", camera=camera, recognizer=lambda _: recognizer)


@pytest.mark.parametrize(("examples", "kept"), [(2, False), (3, True), (4, True)])
def test_ctrl_c_in_a_lesson_keeps_enough_examples(examples, kept):
    result = teach_zed(examples)
    assert (result.exit_code == 0) == kept
    assert [len(taught.examples) for taught in State().gestures.taught] == [examples] * kept


@pytest.mark.parametrize("how", ["forgotten", "deleted"])
def test_a_gesture_that_is_taught_again_starts_unbound(folders, how):
    teach_zed(3)
    State().gestures.bind("zed", "tv.power")
    if how == "forgotten":
        assert "did you mean zed" in beckon("teach", "zedd", "--forget").output
        assert beckon("teach", "Zed", "--forget").exit_code == 0
        assert not State().config.bindings.taught
    else:
        (folders / "state/taught.json").unlink()
    teach_zed(3)
    assert "zed" in State().gestures.kinds() and not State().config.bindings.taught


def test_run_without_a_camera_says_so_in_one_line(tmp_path):
    (tmp_path / "a.yaml").write_text(f"camera: {{device: {tmp_path}/video9}}")
    result = beckon("run", "--devices", "simulated", "--config", "a.yaml")
    assert result.exit_code == 1 and "video9 does not open" in result.output.splitlines()[-1]


def test_compiling_is_announced_only_when_it_happens(capsys):
    increment = numba.njit(lambda x: x + 1)
    for announced in (True, False):
        with compiling.compiling():
            increment(1)
        assert ("Compiling" in capsys.readouterr().err) == announced
