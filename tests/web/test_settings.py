"""What the page stores, and how it lies under the owner's file."""

import json
import random
from pathlib import Path
from shutil import copy

import pytest

from appliance.camera.attached import AttachedCamera
from appliance.config.schema import Config
from appliance.devices.pins import RELAY
from appliance.state.state import State
from tests.app.fakes import ScriptedCamera, frame
from tests.devices.fixtures import wait_until

MASK = {"left": 0.1, "top": 0.2, "right": 0.3, "bottom": 0.4}


def gestures(rig):
    return {gesture["name"]: gesture for gesture in rig.state()["gestures"]}


def test_changes_apply_at_once_and_after_a_restart(start, pins):
    rig = start()
    rig.post("bind", gesture="five", action=None)
    rig.post("bind", gesture="three", action="lamp.on")
    rig.post("settings", masks=[MASK], hold=1)
    rig.puppet.settle()
    assert (rig.puppet.settings.masks, rig.puppet.settings.hold) == (((0.1, 0.2, 0.3, 0.4),), 1)
    rig.puppet.show("five")
    assert pins.history(RELAY) == [False]
    rig.puppet.show("three")
    assert pins.history(RELAY) == [False, True]
    assert start().stored.config == rig.stored.config != Config()


def test_the_owners_file_wins_is_locked_and_is_never_written(start, tmp_path):
    rig = start()
    rig.post("bind", gesture="five", action="tv.mute")
    rig.post("bind", gesture="three", action="tv.mute")
    rig.post("settings", masks=[MASK], hold=1)
    text = "# mine\nbindings: {Five: lamp.toggle}\nrecognition: {masks: []}\n"
    rig = start(text)
    shown, state = gestures(rig), rig.state()
    assert (shown["five"]["action"], shown["five"]["locked"]) == ("lamp.toggle", True)
    assert (shown["three"]["action"], shown["three"]["locked"]) == ("tv.mute", False)
    assert state["masks"] == {"value": [], "locked": True}
    assert state["hold"] == {"value": 1, "locked": False}
    refused = rig.request("/api/bind", {"gesture": "five", "action": None})
    assert refused.status == 400 and "config file sets bindings.five" in refused.text
    rig.post("settings", rotation=180)
    assert (tmp_path / "beckon.yaml").read_text() == text
    assert gestures(start())["five"]["action"] == "tv.mute", "the page's choice was kept under it"


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("settings", {"masks": [{"left": 0.5, "right": 0.2}]}, "left less than right"),
        ("settings", {"masks": [{}]}, "whole picture"),
        ("settings", {"masks": [MASK] * 51}, "at most 50"),
        ("settings", {"hold": 0}, "0.2 or more"),
        ("settings", {"rotation": 45}, "90"),
        ("settings", {"pin": 4}, "pin"),
        ("settings", b"{", "JSON"),
        ("bind", {"gesture": "five", "action": "tv.power", "repeat": True}, "cannot repeat"),
        ("bind", {"gesture": "five", "action": "explode"}, "choose from"),
        ("bind", {"gesture": "six", "action": None}, "six"),
        ("bind", {"gesture": "five", "action": None, "webhook": "http://x"}, "webhook"),
    ],
)
def test_a_bad_change_is_explained_and_not_stored(rig, folders, path, body, cause):
    answer = rig.request(f"/api/{path}", body)
    assert answer.status == 400 and cause in answer.text
    assert not (folders / "state/page.json").exists() and rig.stored.config == Config()


def test_no_json_makes_the_server_fail(rig):
    rng = random.Random(5)
    values = [None, True, -1, 1e308, "", "five", "taught", "\ud800", "<b>", [], [{}], [[]], {}]
    keys = {
        "settings": ["masks", "hold", "rotation"],
        "bind": ["gesture", "action", "repeat"],
        "act": ["action"],
        "tv/choose": ["brand"],
        "tv/forget": ["key"],
        "teach/forget": ["name"],
        "teach/begin": ["name", "kind"],
    }
    for _ in range(200):
        path = rng.choice(list(keys))
        body = {key: rng.choice(values) for key in keys[path] if rng.random() < 0.8}
        assert rig.request(f"/api/{path}", body).status in (200, 400), (path, body)
    assert rig.request("/api/settings", b" " * 20_000).status == 413
    assert not State().problems()


@pytest.mark.parametrize("text", ["{", '{"version": 1}', '{"version": 2, "settings": {}}'])
def test_unreadable_settings_pause_gestures_and_are_kept(start, folders, pins, text):
    (folders / "state/page.json").write_text(text)
    rig = start()
    rig.puppet.show("five")
    assert pins.history(RELAY) == [False] and rig.state()["paused"]
    assert "page.json" in json.dumps(rig.post("examine"))
    rig.post("settings", hold=1)
    assert (folders / "state/page.unread").read_text() == text


def test_the_first_releases_settings_still_open(folders):
    copy(Path(__file__).with_name("samples") / "page-v1.json", folders / "state/page.json")
    config = State().config
    assert config.bindings.two_up.repeat and config.bindings.three.action is None
    assert config.bindings.taught["rock"].action == "tv.mute"
    assert (config.recognition.masks[0].right, config.camera.rotation) == (0.3, 180)


def test_a_restored_file_applies_and_is_not_set_aside(start, folders):
    (page := folders / "state/page.json").write_text("{")
    rig = start()
    copy(Path(__file__).with_name("samples") / "page-v1.json", page)
    wait_until(lambda: rig.puppet.settings.masks)
    assert "page.json" not in json.dumps(rig.post("examine"))
    rig.post("settings", hold=1)
    assert State().config.recognition.masks and not page.with_suffix(".unread").exists()


def test_a_file_that_is_damaged_meanwhile_costs_no_setting(rig, folders):
    rig.post("settings", masks=[MASK])
    rig.puppet.settle()
    (folders / "state/page.json").write_text("{")
    rig.puppet.settle()
    assert rig.puppet.settings.masks and "page.json" in json.dumps(rig.post("examine"))
    rig.post("settings", hold=1)
    assert State().config.recognition.masks


def test_a_pause_that_cannot_be_saved_applies_and_says_so(rig, folders, pins):
    (folders / "state/pause.json").mkdir()
    answer = rig.request("/api/pause", {"on": True})
    assert answer.status == 503 and "paused, but a restart will forget it" in answer.text
    rig.puppet.show("five")
    assert pins.history(RELAY) == [False]


def test_the_camera_opens_again_only_when_its_settings_change():
    opened, script, state = [], ScriptedCamera(frame(0), frame(1), frame(2)), State()
    camera = AttachedCamera(
        lambda: state.config.camera.settings(), lambda c: opened.append(c.rotation) or script
    )
    camera.open()
    for rotation in (0, 90, 90):
        state.settings.change("camera", "rotation", to=rotation)
        camera.read()
    assert (opened, script.calls) == ([0, 90], ["open", "close", "open"])
