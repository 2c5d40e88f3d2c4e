"""What each device can be asked to do. An action is written `device.verb`."""

TV_KEYS = ("power", "channel_up", "channel_down", "volume_up", "volume_down", "mute")
SWITCHINGS = ("toggle", "on", "off")
VERBS = {"lamp": SWITCHINGS, "tv": TV_KEYS, "pause": SWITCHINGS}
# Those that a gesture can be bound to.
ACTIONS = tuple(f"{device}.{verb}" for device in ("lamp", "tv") for verb in VERBS[device])
