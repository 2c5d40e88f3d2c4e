"""A broker that hangs keeps its connections, and reads all that it was sent once it wakes."""

import signal
import time
from contextlib import ExitStack, closing

import pytest

from appliance.config.integrations import MqttConfig
from appliance.integrations import broker as module
from tests.devices.fixtures import wait_until
from tests.integrations.mosquitto import PASSWORD, USER, Listener, Mosquitto


@pytest.fixture
def parts(tmp_path):
    with ExitStack() as stack:
        daemon = Mosquitto(tmp_path)
        daemon.start()
        stack.callback(daemon.stop)
        listener = stack.enter_context(closing(Listener(daemon.port)))
        config = MqttConfig(host="127.0.0.1", port=daemon.port, username=USER, password=PASSWORD)
        broker = stack.enter_context(closing(module.Broker(config, "beckon", "status")))
        obeyed = []
        broker.listeners = {"set": obeyed.append}
        broker.open()
        listener.wait_for("status", "online")
        yield daemon._process, broker, listener, obeyed


def test_what_was_published_during_a_hang_never_arrives(parts, caplog):
    process, broker, listener, _ = parts
    errors = []
    for seconds in 1.6, 2.5:
        process.send_signal(signal.SIGSTOP)
        broker.publish("gesture", "stale", errors.append)
        time.sleep(seconds)
        process.send_signal(signal.SIGCONT)
        broker.publish("gesture", str(seconds))
        listener.wait_for("gesture", str(seconds))
    assert listener.payloads("gesture") == ["1.6", "2.5"]
    assert errors == ["dropped, because the broker hung"] * 2
    assert caplog.text.count("did not answer") == 2


def test_a_command_that_waited_at_a_hung_broker_is_not_obeyed(parts):
    process, _, listener, obeyed = parts
    process.send_signal(signal.SIGSTOP)
    listener._client.publish("set", "stale")
    time.sleep(3)
    process.send_signal(signal.SIGCONT)
    listener.wait_for("set", "stale")
    time.sleep(1.2)
    listener.publish("set", "fresh")
    wait_until(lambda: obeyed)
    assert obeyed == ["fresh"]


def test_messages_keep_their_order(parts):
    _, broker, listener, _ = parts
    for number in range(100):
        broker.publish("level", str(number))
    listener.wait_for("level", "99")
    assert listener.payloads("level") == [str(number) for number in range(100)]
