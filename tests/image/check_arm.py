"""`make test-arm`: the image's own kernels under qemu-user, with the service's settings."""

import re
import shutil

import numpy as np
import pytest

from appliance.vision.convolution import LANES, PIXELS
from tests.image.answers import answers
from tests.image.cards import REPO, Card, folder, save_clip, unpacked  # noqa: F401

STEPS = ["five", "three", "two_side", "two_up"]


@pytest.fixture
def card(folder):  # noqa: F811
    return Card(unpacked(), folder)


def run_on_arm(card, script, arguments=""):
    shutil.copy(REPO / "tests/image" / script, card.share)
    settings = "$(sed -n 's/^Environment=//p' /etc/systemd/system/beckon.service)"
    return card.inside(f"env {settings} /opt/beckon/bin/python {script} {arguments}")


def test_arm_gives_the_same_answers_as_this_computer(card):
    save_clip(card.share / "clip.npy", [STEPS[0], "fist", *STEPS[1:]])
    run_on_arm(card, "answers.py", "clip.npy answers.npz")
    arm, here = np.load(card.share / "answers.npz"), answers(card.share / "clip.npy")
    for name in ("convolution", "seeker", "judge", "confirmer"):
        print(f"{name}: differs by at most {np.abs(arm[name] - here[name]).max():.1e}")
        assert here[name].std() > 0.1 and arm[name] == pytest.approx(here[name], abs=1e-3)
    print(f"{here['gestures']} in frames {here['frames']} here and {arm['frames']} on arm")
    assert arm["gestures"].tolist() == here["gestures"] == STEPS
    # Rounding can make the particle filter draw other particles.
    assert arm["frames"] == pytest.approx(here["frames"], abs=1)


def innermost_loops(assembly):
    """The instructions of each block that jumps back to its own label."""
    for label, block in re.findall(r"^(\.LBB\w+):.*\n((?:\t.*\n)+)", assembly, re.MULTILINE):
        if loop := re.match(rf"(.*\n)*?\t(b\.|cb|tb).*\s{re.escape(label)}\n", block):
            yield [" ".join(line.split()) for line in loop[0].splitlines()]


def test_the_hot_loop_is_neon_multiply_adds_with_every_sum_in_a_register(card):
    assembly = run_on_arm(card, "assembly.py")
    loops = [loop for loop in innermost_loops(assembly) if "fmla" in " ".join(loop)]
    assert loops
    for loop in loops:
        print(f"{len(loop)} instructions:", *loop, sep="\n    ")
        multiply_adds = [line for line in loop if re.match(r"fmla v\d+\.4s", line)]
        assert len(multiply_adds) >= PIXELS * LANES // 4 and 2 * len(multiply_adds) > len(loop)
        assert [line for line in loop if re.search(r"^st|\[sp|\[x29, #-", line)] == [], "spills"
