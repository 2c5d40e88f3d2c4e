"""Turns gestures into commands, and repeats those that are held."""

import json
from collections import defaultdict

from appliance.actions.action import EVENT, PUBLISH, WEBHOOK, Action, Command
from appliance.config.bindings import UNBOUND, Binding, BindingsConfig
from appliance.gestures.gesture import Gesture, Hold

FIRST_REPEAT = 1.0  # seconds; someone who wants one step has dropped their hand by then
LONGEST_REPEAT = 15.0  # seconds; a hand left up must not run the volume to the top


class Bindings:
    def __init__(self, config: BindingsConfig) -> None:
        self._bindings = defaultdict(lambda: UNBOUND, config.by_gesture())
        self._repeating: Gesture | None = None  # only the newest, so two hands never fight
        self._due = 0.0

    def commands(self, gestures: list[Gesture], holds: list[Hold], t: float) -> list[Command]:
        """What this frame asks for."""
        if not gestures:
            return self._repeat(holds, t)
        binding = self._bindings[gestures[-1].name]
        self._repeating = gestures[-1] if binding.repeat else None
        self._due = t + max(FIRST_REPEAT, binding.repeat_every)
        return [_command(g.name, self._bindings[g.name], t) for g in gestures]

    def volume_step(self, control: str, step: int, t: float) -> Command:
        """What a step of the dial or the squeeze, up (1) or down (-1), asks for."""
        return _command(control, Binding(action=f"tv.volume_{'up' if step > 0 else 'down'}"), t)

    def interrupt(self) -> None:
        """End any repeat. Only a new gesture starts one."""
        self._repeating = None

    def _repeat(self, holds: list[Hold], t: float) -> list[Command]:
        if not (gesture := self._repeating):
            return []
        held = Hold(gesture.name, gesture.hand, 1.0) in holds
        if not held or not 0 <= t - gesture.t <= LONGEST_REPEAT:
            self.interrupt()
        elif t >= self._due:
            binding = self._bindings[gesture.name]
            self._due = t + binding.repeat_every  # slow frames never catch up
            return [_command(gesture.name, binding, t)]
        return []


def _command(gesture: str, binding: Binding, t: float) -> Command:
    payload = json.dumps({"gesture": gesture}) if binding.payload is None else binding.payload
    actions = [Action.named(binding.action)] if binding.action else []
    targets = {PUBLISH: binding.publish, WEBHOOK: binding.webhook}
    actions += [Action(way, target, payload) for way, target in targets.items() if target]
    event = Action(EVENT, gesture, json.dumps({"event_type": gesture, "action": binding.action}))
    return Command(gesture, binding.action, t, (*actions, event))
