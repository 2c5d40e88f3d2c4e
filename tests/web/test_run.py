"""`beckon run --web`."""

import logging
import signal
import socket
from urllib.request import ProxyHandler, Request, build_opener

import pytest
from click.testing import CliRunner

from appliance.cli import main
from tests.app.fakes import BrightnessRecognizer, ScriptedCamera, showing
from tests.integrations.mosquitto import free_port


@pytest.fixture
def run(tmp_path, caplog):
    """Runs for one gesture, and then calls `meanwhile`."""
    before = signal.getsignal(signal.SIGTERM)
    caplog.set_level(logging.INFO)

    def run(web, *options, meanwhile=lambda: None, paused=False):
        (tmp_path / "a.yaml").write_text(f"web: {web}")
        camera = ScriptedCamera(*showing("five", 5), meanwhile)
        parts = {"camera": camera, "recognizer": BrightnessRecognizer}
        arguments = ["run", "--devices", "simulated", "--config", tmp_path / "a.yaml", *options]
        result = CliRunner().invoke(main, map(str, arguments), obj=parts, catch_exceptions=False)
        assert result.exit_code == 0 and ("five -> lamp.toggle" in result.output) != paused

    yield run
    signal.signal(signal.SIGTERM, before)


def test_the_page_is_served_on_the_configs_port(run):
    port, answers, browser = free_port(), [], build_opener(ProxyHandler({}))

    def visit():
        answers.append(browser.open(f"http://127.0.0.1:{port}/api/state").read().decode())

    run(f"{{listen: loopback, port: {port}}}", "--web", meanwhile=visit)
    assert '"paused": false' in answers[0]


@pytest.mark.parametrize(("web", "options"), [("{listen: off}", ["--web"]), ("{}", [])])
def test_no_page_is_served_unasked(run, caplog, web, options):
    run(web, *options)
    assert "ready" in caplog.text and "page" not in caplog.text


def test_a_busy_port_costs_the_page_but_not_the_gestures(run, caplog):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        run("{listen: loopback}", "--port", port)
    assert f"cannot use port {port}" in caplog.text


def test_a_pause_outlasts_a_restart_with_simulated_devices(run, caplog):
    port, browser = free_port(), build_opener(ProxyHandler({}))
    url, json = f"http://127.0.0.1:{port}/api/pause", {"Content-Type": "application/json"}
    pause = Request(url, b'{"on": true}', json)
    run("{listen: loopback}", "--port", port, meanwhile=lambda: browser.open(pause).close())
    run("{}", paused=True)
    assert "resume them on the page" in caplog.text
