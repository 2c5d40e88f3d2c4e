"""The page in a real Chromium, as a phone and as a desktop."""

import os
import re
import shutil
import signal
import struct
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from playwright.sync_api import expect, sync_playwright

from appliance.articulated.articulation import Articulation
from appliance.devices.ir import learn
from appliance.devices.ir.encode import encode
from appliance.devices.pins import RELAY
from appliance.gestures.gesture import Hold
from appliance.gestures.near_hand import NearHand
from tests.devices.fixtures import wait_until
from tests.web.rig import draw_z, hand

expect.set_options(timeout=20_000)

PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
TABS = ["Camera", "Gestures", "Lamp & TV", "Remote", "Health"]
# The colour of the live view at a point of the frame.
COLOUR_AT = """([x, y]) => {
  const canvas = document.getElementById("view"), scale = canvas.width / 640;
  const pen = canvas.getContext("2d");
  return canvas.height ? [...pen.getImageData(x * scale, y * scale, 1, 1).data] : [];
}"""


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium") or shutil.which("chromium-browser")):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not installed")
    with sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=program, args=["--disable-gpu"])


@pytest.fixture
def visit(browser):
    """Opens a URL. The test fails on a script error or on a request to anywhere else."""
    contexts, faults = [], []

    def visit(url, device=PHONE):
        contexts.append(browser.new_context(**device))
        page, origin = contexts[-1].new_page(), re.match(r"http://[^/]+", url)[0]
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Content Security" in m.text and faults.append(m.text))
        page.on("request", lambda r: r.url.startswith(origin) or faults.append(r.url))
        page.on("response", lambda r: r.status in (404, 500) and faults.append(r.url))
        page.on("dialog", lambda dialog: dialog.accept())
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not faults


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


@pytest.mark.parametrize("device", [PHONE, DESKTOP], ids=["phone", "desktop"])
def test_every_tab_fits_and_names_its_controls(rig, visit, device):
    page = visit(rig.url, device)
    expect(page.locator("#mode")).to_have_text("Watching")
    for tab in TABS:
        page.get_by_role("link", name=tab).click()
        expect(page.locator("nav [aria-current]")).to_have_text(tab)
        assert page.evaluate("document.documentElement.scrollWidth") <= device["viewport"]["width"]
        outline = page.locator("body").aria_snapshot()
        assert not re.findall(r"- (?:button|combobox|switch|checkbox|textbox)(?! \").*", outline)
    expect(page.locator("#findings")).to_contain_text("640×480")


def test_logging_in_and_out(rig, visit):
    rig.stored.password.set("correct horse")
    page = visit(rig.url)
    page.get_by_label("Password").fill("wrong")
    press(page, "Log in")
    expect(page.get_by_role("alert")).to_have_text("That is not the password.")
    page.get_by_label("Password").fill("correct horse")
    press(page, "Log in")
    page.get_by_role("link", name="Health").click()
    press(page, "Log out")
    expect(page.get_by_label("Password")).to_be_visible()


def test_the_view_shows_the_picture_ring_skeleton_and_hint_and_can_be_hidden(
    rig, visit, monkeypatch
):
    rig.puppet.hands, rig.puppet.holds = [hand(size=100)], [Hold("five", 1, 0.5)]
    page = visit(rig.url)
    wait_until(lambda: page.evaluate(COLOUR_AT, [50, 50]) == [128, 128, 128, 255])
    assert page.evaluate(COLOUR_AT, [320 + 72, 240]) == [255, 196, 60, 255]
    assert page.evaluate(COLOUR_AT, [320 - 72, 240]) != [255, 196, 60, 255]
    joints = np.linspace((100, 400), (500, 400), 21)
    skeleton = Articulation(1, False, np.zeros(3), np.zeros(3), np.zeros((5, 4)), joints, 0.9)
    monkeypatch.setattr(NearHand, "update", lambda near, *_: setattr(near, "skeleton", skeleton))
    wait_until(lambda: page.evaluate(COLOUR_AT, [110, 400]) == [90, 220, 255, 255])
    rig.puppet.level = 10
    expect(page.locator("#caption")).to_contain_text("Too dark")
    press(page, "Hide the picture")
    wait_until(lambda: page.evaluate(COLOUR_AT, [50, 50]) == [0, 0, 0, 0])


def test_a_mask_is_drawn_with_a_finger_and_removed(rig, visit):
    page = visit(rig.url)
    expect(page.locator("#mode")).to_have_text("Watching")
    press(page, "Draw a mask")
    page.evaluate("scrollTo(0, 0)")
    box, touch = page.locator("#stage").bounding_box(), page.context.new_cdp_session(page)
    for kind, shares in ("Start", [(0.8, 0.6)]), ("Move", [(0.5, 0.2)]), ("End", []):
        at = [
            {"x": box["x"] + x * box["width"], "y": box["y"] + y * box["height"]} for x, y in shares
        ]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": at})
    wait_until(lambda: rig.puppet.settings.masks)
    assert rig.puppet.settings.masks[0] == pytest.approx((0.5, 0.2, 0.8, 0.6), abs=0.01)
    press(page, "Remove this mask")
    wait_until(lambda: not rig.puppet.settings.masks)


def test_a_noticed_screen_is_shown_overruled_and_brought_back(start, visit):
    tv, monitor = (0.1, 0.15, 0.5, 0.55), (0.85, 0.5, 1, 0.65)
    rig = start("recognition: {masks: [{left: 0.55, right: 0.75, bottom: 0.4}]}")
    page = visit(rig.url)
    expect(page.locator("#mode")).to_have_text("Watching")
    expect(page.locator("#screens-card")).to_be_hidden()
    rig.puppet.noticed = [tv, monitor]
    expect(page.locator("#screens .screen")).to_have_text(["Screen 1", "Screen 2"])
    stage, drawn = (page.locator(s).first.bounding_box() for s in ("#stage", "#screens .screen"))
    shares = (drawn["x"] - stage["x"]) / stage["width"], drawn["height"] / stage["height"]
    assert shares == pytest.approx((0.1, 0.4), abs=0.01)
    press(page, "Not a screen: Screen 2")
    expect(page.locator("#stage .screen")).to_have_text(["Screen", "Not a screen"])
    assert rig.puppet.settings.not_screens == (monitor,)
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    rig = start()
    assert rig.puppet.settings.not_screens == (monitor,)
    rig.puppet.noticed = [monitor]
    press(page := visit(rig.url), "Undo: Not a screen")
    expect(page.locator("#stage .screen")).to_have_text(["Screen"])
    assert rig.puppet.settings.not_screens == ()


def test_a_screen_is_overruled_in_a_mirrored_view_unless_the_config_decides(start, visit):
    rig = start("camera: {mirror: true}")
    rig.puppet.noticed = [(0, 0.25, 0.25, 0.5)]
    press(visit(rig.url), "Not a screen: Screen")
    wait_until(lambda: rig.puppet.settings.not_screens == ((0, 0.25, 0.25, 0.5),))
    assert rig.state()["not_screens"]["value"][0]["left"] == 0.75
    rig = start("recognition: {not_screens: [{}]}")
    assert rig.puppet.settings.not_screens == ((0, 0, 1, 1),)
    expect(visit(rig.url).get_by_role("button", name="Undo")).to_be_disabled()


def test_bindings_practice_the_lamp_and_pause(start, visit, pins):
    rig = start("bindings: {two_up: tv.mute}")
    page = visit(f"{rig.url}/#gestures")
    expect(page.get_by_label("What Two, up does")).to_be_disabled()
    page.get_by_label("What Three does").select_option(label="Lamp on")
    page.get_by_role("switch", name="Practice").click()
    expect(page.locator("#mode")).to_have_text("Practice")
    wait_until(lambda: rig.stored.config.bindings.three.action == "lamp.on")
    rig.puppet.show("three")
    expect(page.locator("#recent")).to_contain_text("Three → Lamp on (practice)")
    assert pins.history(RELAY) == [False]
    page.get_by_role("link", name="Lamp & TV").click()
    page.get_by_role("switch", name="Lamp").click()
    wait_until(lambda: pins.history(RELAY) == [False, True])
    press(page, "Pause")
    expect(page.locator("#mode")).to_have_text("Paused")
    rig.close()
    expect(page.locator("#mode")).to_have_text("Offline")


def test_finding_the_tv_and_importing_codes(rig, visit, lircd, tmp_path):
    page = visit(f"{rig.url}/#devices")
    for name in ("Find my TV", "Start", "No"):
        press(page, name)
    expect(page.locator("#tv-finder")).to_contain_text("LG or Vizio (2 of")
    press(page, "Yes")
    press(page, "Test TV on/off")
    wait_until(lambda: len(lircd.sent()) == 3)
    assert lircd.presses() == [("samsung32", 7, 0x0B), ("nec", 4, 3), ("nec", 4, 8)]

    (tmp_path / "a.ir").write_text("name: <img src=x>\ntype: raw\n")
    page.locator("#import-file").set_input_files(tmp_path / "a.ir")
    expect(page.locator("#toast")).to_contain_text("<img src=x>")
    sample = Path(__file__).parents[1] / "devices/samples/samsung.ir"
    page.locator("#import-file").set_input_files(sample)
    press(page, "Forget TV on/off")
    expect(page.get_by_role("button", name="Learn TV on/off")).to_be_visible()


def test_learning_a_key_from_its_remote(rig, visit, tmp_path, monkeypatch):
    os.mkfifo(tmp_path / "receiver")
    monkeypatch.setattr(learn, "RECEIVER", tmp_path / "receiver")
    code = encode("nec", 4, 8)
    samples = [us | (i % 2 == 0) << 24 for i, us in enumerate(code.variants[0])]
    page = visit(f"{rig.url}/#devices")
    with (tmp_path / "receiver").open("r+b", buffering=0) as receiver:
        press(page, "Learn Volume up")
        press(page, "Cancel")
        press(page, "Learn Mute")
        for prompt in ("tap Mute", "Once more"):
            expect(page.locator("#tv-learning")).to_contain_text(prompt)
            receiver.write(struct.pack(f"{len(samples)}I", *samples))
        expect(page.locator("#toast")).to_have_text("Saved Mute.")
    assert rig.stored.tv.codes() == {"mute": code}


def test_the_pointer_works_the_key_that_it_is_drawn_on(rig, visit, pins):
    page = visit(f"{rig.url}/#remote", DESKTOP)
    rig.puppet.point(0.1, 0.7)
    expect(page.locator("#keys .aimed")).to_have_text("Lamp on/off")
    key, cursor = (page.locator(s).bounding_box() for s in ("#keys .aimed", "#cursor"))
    assert 0 < cursor["x"] - key["x"] < key["width"] and 0 < cursor["y"] - key["y"] < key["height"]
    rig.puppet.point(0.1, 0.7, clicked=True)
    wait_until(lambda: pins.history(RELAY) == [False, True])


def test_a_stroke_is_taught_bound_refused_a_second_time_and_forgotten(rig, visit, pins):
    page = visit(f"{rig.url}/#gestures")

    def teach(name, times):
        page.get_by_label("The gesture's name").fill(name)
        page.get_by_label("Its kind").select_option("stroke")
        press(page, "Teach")
        expect(page.locator("#mode")).to_have_text("Learning")
        expect(page.locator("#stage")).to_be_in_viewport()
        draw_z(rig.loop.lesson, times)

    teach("My Z", 5)
    page.get_by_label("What My z does").select_option(label="Lamp on")
    wait_until(lambda: rig.stored.config.bindings.taught and rig.puppet.taught)
    rig.puppet.show("my_z")
    assert pins.history(RELAY) == [False, True]
    teach("again", 3)
    press(page, "Save")
    expect(page.locator("#toast")).to_contain_text("too close to my_z")
    press(page, "Forget My z")
    wait_until(lambda: not rig.puppet.taught)
    assert not rig.stored.config.bindings.taught and rig.loop.lesson is None


@pytest.fixture
def demo():
    command = [sys.executable, "-m", "appliance.cli", "demo", "--web"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        yield re.search(r"http\S+", process.stdout.readline())[0], process
        process.send_signal(signal.SIGINT)
    assert process.returncode == 0


def test_the_demos_button_lights_the_lamp_through_pixels(demo, visit, folders):
    page = visit(demo[0])
    expect(page.locator("#room")).to_have_text("Lamp off · TV off")
    press(page, "Five")
    expect(page.locator("#room")).to_have_text("Lamp on · TV off")
    expect(page.locator("#recent li")).to_have_text([re.compile("Five → Lamp on/off")])
    page.get_by_role("link", name="Gestures").click()
    page.get_by_label("What Five does").select_option(label="Channel up")
    expect(page.locator("#repeat-five")).to_be_visible()
    assert not any((folders / "state").iterdir())


def test_taps_made_while_the_service_is_stopped_are_dropped(demo, visit):
    url, process = demo
    page = visit(f"{url}#remote", DESKTOP)
    expect(page.locator("#room")).to_have_text("Lamp off · TV off")
    process.send_signal(signal.SIGSTOP)
    try:
        for _ in range(3):
            press(page, "TV on/off")
        page.wait_for_timeout(2000)
    finally:
        process.send_signal(signal.SIGCONT)
    expect(page.locator("#recent")).to_contain_text("TV on/off ×3 (failed)")
    press(page, "Lamp on/off")
    expect(page.locator("#room")).to_have_text("Lamp on · TV off")
