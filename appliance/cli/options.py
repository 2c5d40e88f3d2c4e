"""Options that several commands share."""

from pathlib import Path

import click

from appliance.config.schema import SYSTEM_CONFIG, load_config

PATH = click.Path(path_type=Path, readable=False)  # whoever opens it explains any failure

config_option = click.option(
    "--config",
    type=PATH,
    metavar="FILE",
    callback=lambda context, option, path: load_config(path),
    help=f"The config file.  [default: {SYSTEM_CONFIG}, if there is one]",
)

port_option = click.option(
    "--port",
    type=click.IntRange(0, 65535),
    metavar="N",
    help="The page's port, where 0 is any free one. Implies --web.",
)
