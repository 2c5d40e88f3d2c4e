"""The one way through for a frame: camera, recogniser, bindings, devices."""

import logging
import threading
from collections.abc import Callable
from dataclasses import dataclass, field

import appliance
from appliance.articulated.articulation import Articulation
from appliance.articulated.controls import Level
from appliance.bindings import Bindings, Command
from appliance.camera.frame import Frame
from appliance.camera.interface import Camera, CameraError
from appliance.config.schema import Config
from appliance.devices.devices import Devices
from appliance.gestures.gesture import Hold
from appliance.gestures.motion.pointer import Pointer
from appliance.gestures.taught.lesson import Lesson
from appliance.near_hand import NearHand
from appliance.taught_store import TaughtWatcher
from appliance.tracking.hand import Hand

log = logging.getLogger(__name__)

REOPENINGS = 3  # after a stall; a camera that needs more needs a new process
REOPEN_SECONDS = 1.0


@dataclass(frozen=True, slots=True)
class Sight:
    """One frame, and what was made of it."""

    frame: Frame
    hands: list[Hand]
    holds: list[Hold]
    commands: list[Command]
    pointer: Pointer | None = None
    practice: bool = False  # nothing in this frame may switch or send anything
    practised: list[Command] = field(default_factory=list)  # what `commands` would have been
    skeleton: Articulation | None = None
    level: Level | None = None  # of a control, in a frame that changed it


class Loop:
    """`observers` get each Sight on the loop's thread, so a slow one must hand its work on.

    With `in_step`, each action is finished before the next frame is read. That makes a
    simulation or a recording repeatable; real devices must never hold up the camera.
    With `skeletons`, any near hand is followed in 3D, and not only one that works a control.

    Any thread may set `config`, `practice` and `lesson`. They apply from the next frame.
    """

    def __init__(
        self,
        config: Config,
        camera: Camera,
        devices: Devices,
        *,
        in_step: bool = False,
        skeletons: bool = False,
    ) -> None:
        self.observers: list[Callable[[Sight], None]] = []
        self.config = self._adopted = config
        self.practice = False
        self.lesson: Lesson | None = None
        self.fault: str | None = None  # why the camera gives no frames
        self._camera, self._devices, self._in_step = camera, devices, in_step
        self._recognizer = appliance.Recognizer(config.recognition.settings())
        self._taught = TaughtWatcher()
        self._bindings = Bindings(config.bindings)
        self._near = NearHand(config.controls, always=skeletons)
        self._switches = devices.lamp.is_on, devices.pause.active, self.practice
        self._stopped = threading.Event()

    def run(self, *, retries: int = 0) -> None:
        """Until `stop`, or the camera's last frame. Raises CameraError once the camera is lost.

        `retries` is for a camera that has not given its first frame yet.
        """
        while not self._stopped.is_set():
            try:
                self._camera.open()
                while not self._stopped.is_set() and (frame := self._next_frame()):
                    if self.fault:
                        log.info("the camera works")
                        self._devices.feedback.fault(False)
                    self.fault, retries = None, REOPENINGS
                    self._step(frame)
                return
            except CameraError as error:
                self._devices.feedback.fault(True)
                self._interrupt()
                if retries == 0:
                    raise
                if str(error) != self.fault:
                    log.warning("%s", error)
                delay = REOPEN_SECONDS if self.fault else 0
                self.fault, retries = str(error), retries - 1
            finally:
                self._camera.close()
            self._stopped.wait(delay)

    def stop(self) -> None:
        """Safe from any thread."""
        self._stopped.set()

    def _next_frame(self) -> Frame | None:
        # Before the read, so that a new recogniser never sees the camera turn.
        config, old = self.config, self._adopted
        if config is not old:
            self._adopted, self._bindings = config, Bindings(config.bindings)
            if (config.recognition, config.camera) != (old.recognition, old.camera):
                self._recognizer = appliance.Recognizer(config.recognition.settings())
                self._taught = TaughtWatcher()
        if (taught := self._taught.poll()) is not None:
            self._recognizer.set_taught(taught)
        return self._camera.read()

    def _step(self, frame: Frame) -> None:
        devices, recognizer = self._devices, self._recognizer
        # Read here, not reported, so that it makes no difference who switched or paused.
        lamp_on, paused, practice = devices.lamp.is_on, devices.pause.active, self.practice
        if (lamp_on, paused, practice) != self._switches:
            self._switches = lamp_on, paused, practice
            self._interrupt()
        recognizer.lesson = self.lesson

        # A paused recogniser keeps watching, or it would take a poster for a hand that appeared.
        gestures = recognizer.feed_frame(frame)
        holds = [] if paused else recognizer.holds
        commands = [] if paused else self._bindings.commands(gestures, holds, frame.t)
        pointer, near = None if paused else recognizer.pointer, self._near
        commands += near.update(frame, recognizer.hands, None if self.lesson else pointer)
        if recognizer.pointer:
            recognizer.motion.muted = near.engaged
        commands, practised = ([], commands) if practice else (commands, [])

        filling = max((hold.progress for hold in holds), default=0.0)
        devices.feedback.show(not paused and any(hand.live for hand in recognizer.hands), filling)
        for command in commands:
            if command.action:
                devices.feedback.fired()
                outcome = devices.dispatcher.submit(command.action, command.gesture)
                if self._in_step:
                    outcome.result()
        sight = Sight(
            frame,
            recognizer.hands,
            holds,
            commands,
            pointer,
            practice,
            practised,
            near.skeleton,
            near.level,
        )
        for observe in self.observers:
            observe(sight)

    def _interrupt(self) -> None:
        self._recognizer.interrupt()
        self._bindings.interrupt()
        self._near.interrupt()
