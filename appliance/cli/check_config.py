"""`beckon check-config`."""

from pathlib import Path

import click

from appliance.cli.options import PATH
from appliance.config.schema import SYSTEM_CONFIG, load_config
from appliance.state.state import State


@click.command("check-config")
@click.argument("file", type=PATH, default=SYSTEM_CONFIG)
def command(file: Path) -> None:
    """Check a config file, and show what each gesture would do. Touches no hardware."""
    config = load_config(file)
    click.echo(f"{click.format_filename(file)} is valid.")
    # The page's choices fill in what the file leaves open.
    own, bindings = config.bindings.by_gesture(), State(config).config.bindings.by_gesture()
    for gesture, binding in bindings.items():
        repeat = f", every {binding.repeat_every:g} s while held" if binding.repeat else ""
        sends = "".join(f", {way}" for way in ("publish", "webhook") if getattr(binding, way))
        source = "" if binding == own.get(gesture) else " (set on the page)"
        click.echo(f"  {gesture:<20} {binding.action or 'none'}{repeat}{sends}{source}")
