"""`beckon tv`: choose the TV, or teach Beckon its remote."""

from pathlib import Path

import click

from appliance import storage
from appliance.cli.options import config_option
from appliance.config.schema import Config
from appliance.devices.interfaces import DeviceError
from appliance.devices.ir import importing
from appliance.devices.ir.learn import RECEIVER, learn
from appliance.devices.ir.lircd import Lircd
from appliance.devices.tv import InfraredTv, brands_to_try
from appliance.devices.verbs import TV_KEYS
from appliance.errors import InputError
from appliance.state.state import State


def _key(text: str) -> str:
    key = text.lower().removeprefix("tv.").replace("-", "_")
    if key not in TV_KEYS:
        raise InputError(f"no key is called {text!r}: choose from {', '.join(TV_KEYS)}")
    return key


def _tv(state: State) -> InfraredTv:
    return InfraredTv(state.tv.codes, Lircd(state.runtime))


@click.group("tv")
def command() -> None:
    """Choose the TV, or teach Beckon its remote. Changes apply at once."""


@command.command()
@config_option
def show(config: Config) -> None:
    """Say which TV is chosen, and where each key's code comes from."""
    stored = State(config).tv
    codes, own = stored.codes(), stored.own_codes()
    click.echo(f"brand: {stored.brand() or 'none'}")
    for key in TV_KEYS:
        source = "learned or imported" if key in own else "built in" if key in codes else "no code"
        click.echo(f"{key:13} {source}")


@command.command()
@config_option
def find(config: Config) -> None:
    """Try each brand's codes until the TV reacts."""
    click.echo("Switch the TV on and point the IR LED at it. Each try presses volume down once.")
    click.confirm("Ready?", default=True, abort=True)
    state = State(config)
    for brands in brands_to_try():
        _tv(state).try_brand(brands[0])
        if click.confirm(f"{' / '.join(brands)}: did the TV react?"):
            state.tv.choose(config.tv.brand if config.tv.brand in brands else brands[0])
            return click.echo(f"Chose {state.tv.brand()}.")
    raise DeviceError("no brand worked: check the IR LED, or run `beckon tv learn`")


@command.command()
@click.argument("brand")
@config_option
def choose(config: Config, brand: str) -> None:
    """Use BRAND's built-in codes, or no brand's with "none"."""
    stored = State(config).tv
    stored.choose(None if brand.lower() == "none" else brand)
    click.echo(f"Chose {stored.brand() or 'no brand'}.")


@command.command("learn")
@click.argument("keys", nargs=-1)
@click.option("--receiver", type=Path, default=RECEIVER, show_default=True, help="IR receiver.")
@config_option
def learn_keys(config: Config, keys: tuple[str, ...], receiver: Path) -> None:
    """Record KEYS (by default all six) from the TV's own remote."""
    stored = State(config).tv
    for key in [_key(key) for key in keys or TV_KEYS]:
        click.echo(f"Point the remote at the receiver and tap {key.replace('_', ' ')}.")
        stored.add({key: learn(receiver, heard=lambda: click.echo("  Once more."))})
        click.echo(f"  Saved {key}.")


@command.command("import")
@click.argument("file", type=Path)
@click.option(
    "--key",
    "keys",
    multiple=True,
    metavar="KEY[=NAME]",
    help="Take only this key, from the button called NAME. May be repeated.",
)
@click.option("--remote", help="Which remote, if a lircd.conf has several.")
@config_option
def import_file(config: Config, file: Path, keys: tuple[str, ...], remote: str | None) -> None:
    """Take codes from a lircd.conf, Pronto hex or Flipper .ir FILE."""
    wanted = {_key(key): name or None for key, _, name in (text.partition("=") for text in keys)}
    data = storage.read_limited(file, importing.MAX_BYTES)
    try:
        codes = importing.import_codes(data, wanted, remote)
    except InputError as error:
        raise InputError(f"{file}: {error}") from error
    State(config).tv.add(codes)
    click.echo(f"Imported {', '.join(codes)}.")
    if not wanted and (missing := [key for key in TV_KEYS if key not in codes]):
        click.echo(f"Not found: {', '.join(missing)}. Name a button with --key {missing[0]}=NAME.")


@command.command()
@click.argument("key")
@config_option
def send(config: Config, key: str) -> None:
    """Press KEY once."""
    _tv(State(config)).press(_key(key))
    click.echo(f"Sent {_key(key)}.")


@command.command()
@click.argument("key")
@config_option
def forget(config: Config, key: str) -> None:
    """Drop the learned or imported code of KEY."""
    State(config).tv.forget(_key(key))
    click.echo(f"Forgot {_key(key)}.")
