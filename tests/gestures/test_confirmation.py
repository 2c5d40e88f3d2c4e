"""When the confirmer is asked, and what comes of its answer. It is a stand-in here."""

import pytest

from appliance.gestures.arbiter import Arbiter
from appliance.gestures.confirmation import MEANT
from appliance.gestures.taught.lesson import Lesson
from appliance.gestures.taught.matcher import TaughtMatcher
from tests.motion.acting import User, hand


class Session:
    """`odds` gives the confirmer's answer from the pose and whether the look is mirrored."""

    def __init__(self, odds):
        self.arbiter, self.looks, self.fired, self.frame = Arbiter(0.45), [], [], 0
        self._odds = odds

    def show(self, seconds, *hands):
        for _ in range(round(15 * seconds)):
            self.fired += self.arbiter.update(list(hands), self.frame / 15, 100, None, self._look)
            self.frame += 1
        return self

    def _look(self, pose, posture, mirror):
        self.looks.append(self.frame)
        return self._odds(pose, mirror)


def taught_rock():
    user = User(lesson=Lesson("rock", "posture", []))
    for _ in range(3):
        user.show("rock", 1.2).show(None, 0.8)
    return TaughtMatcher([user.lesson.finish()])


def test_a_sure_answer_takes_one_look_and_no_time():
    session = Session(lambda *_: 9).show(3, hand("five"))
    ((gesture,), (look,)) = session.fired, session.looks
    assert gesture.t == User().show("five", 1).gestures[0].t
    assert look / 15 < gesture.t - 0.2


@pytest.mark.parametrize("shape", ["five", "v", "one", "rock"])
@pytest.mark.parametrize("odds", [9, -9])
def test_it_must_agree_to_a_posture_a_taught_one_and_the_pointer(shape, odds):
    session = Session(lambda *_: odds)
    session.arbiter.set_taught(taught_rock())
    session.show(5, hand(shape))
    assert bool(session.fired or session.arbiter.motion.pointer) == (odds > 0)
    assert bool(session.arbiter.holds) == (odds > 0)
    assert len(session.looks) <= 2


def test_it_costs_nothing_without_a_hold():
    session = Session(lambda *_: 9).show(2).show(2, hand("fist")).show(2, hand("rock"))
    for step in range(30):
        session.show(1 / 15, hand("five", step * 0.2))
    assert session.looks == []


def test_the_mirror_image_settles_a_doubt():
    assert Session(lambda _, mirror: 9 if mirror else MEANT - 1).show(1, hand("five")).fired
    assert not Session(lambda _, mirror: -9 if mirror else MEANT + 1).show(1, hand("five")).fired


def test_a_track_that_flickers_earns_no_new_tries():
    session = Session(lambda *_: -9)
    for number in range(8):
        session.show(0.7, hand("five", number=number)).show(0.3)
    assert len(session.looks) == 2


def test_a_refused_hand_counts_once_it_is_moved_clear():
    session = Session(lambda pose, _: 9 if pose.x < 300 else -9).show(2, hand("v"))
    assert not session.fired
    assert [gesture.name for gesture in session.show(1, hand("v", 1)).fired] == ["two_up"]


def test_a_refused_hand_does_not_keep_a_posture_spent_for_others():
    on_a_phone, shown = hand("v"), hand("v", 3, number=2)
    session = Session(lambda pose, _: 9 if pose.x < 300 else -9).show(1, on_a_phone)
    for _ in range(2):
        session.show(1, on_a_phone, shown).show(1, on_a_phone)
    assert [gesture.hand for gesture in session.fired] == [2, 2]
