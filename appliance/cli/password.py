"""`beckon password`."""

import sys

import click

from appliance.errors import InputError
from appliance.state.password import Password
from appliance.storage import state_dir

MAX_BYTES = 1 << 16


@click.command("password")
@click.option(
    "--stdin", "piped", is_flag=True, help="Read it from standard input, and ask nothing."
)
def command(piped: bool) -> None:
    """Set the password of the set-up page. It applies at once, and logs everybody out."""
    if piped:
        try:
            text = sys.stdin.buffer.read(MAX_BYTES).decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError("the password is not UTF-8 text") from None
    else:
        text = click.prompt("New password", hide_input=True, confirmation_prompt="Once more")
    Password(state_dir()).set(text)
    click.echo("The password is set.")
