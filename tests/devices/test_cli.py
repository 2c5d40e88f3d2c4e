"""`beckon tv`, as it is typed."""

from pathlib import Path

import pytest
from click.testing import CliRunner

from appliance.cli import main
from appliance.devices.ir.encode import encode
from appliance.state.state import State
from tests.devices.decoder import decode_frame

SAMPLES = Path(__file__).parent / "samples"


@pytest.fixture
def tv(tmp_path):
    def run(*words, typed="", config="tv: {}"):
        (tmp_path / "beckon.yaml").write_text(config)
        arguments = ["tv", *map(str, words), "--config", str(tmp_path / "beckon.yaml")]
        result = CliRunner().invoke(main, arguments, input=typed, catch_exceptions=False)
        return result.exit_code, result.output

    return run


def test_find_stops_at_the_brand_that_works_and_never_tries_power(tv, lircd):
    status, said = tv("find", typed="\nn\nn\ny\n")
    assert status == 0 and "lg / vizio" in said and "Chose sony" in said
    assert tv("send", "Channel-Up")[0] == 0
    volume_downs = [("samsung32", 7, 11), ("nec", 4, 3), ("sony12", 1, 19)]
    assert lircd.presses() == [*volume_downs, ("sony12", 1, 16)]


def test_find_that_fails_chooses_nothing(tv, lircd):
    status, said = tv("find", typed="\n" * 30)
    assert status == 1 and "beckon tv learn" in said
    assert State().tv.codes() == {}


def test_import_send_show_and_forget(tv, lircd):
    assert tv("choose", "Toshiba")[0] == 0
    assert "Imported power, volume_down." in tv("import", SAMPLES / "samsung.ir")[1]
    assert "power         learned or imported\nchannel_up    built in" in tv("show")[1]
    for words in (("send", "power"), ("forget", "power"), ("send", "power")):
        assert tv(*words)[0] == 0
    tv("send", "power", config="tv: {brand: LG}")
    assert lircd.presses() == [("samsung32", 7, 2), ("nec", 64, 18), ("nec", 4, 8)]


def test_the_toggle_bit_flips_between_commands_but_not_for_a_failed_send(tv, lircd):
    tv("choose", "philips")
    tv("send", "mute")
    lircd.stop()
    assert tv("send", "mute")[0] == 1
    lircd.start()
    for _ in range(2):
        tv("send", "mute")
    assert [decode_frame(press)[3] for press in lircd.sent()] == [0, 1, 0]


def test_learn_keeps_each_key_as_soon_as_it_has_it(tv, monkeypatch):
    codes = [encode("nec", 1, 2)]

    def learn(*_, heard):
        if not codes:
            raise KeyboardInterrupt
        return codes.pop()

    monkeypatch.setattr("appliance.cli.tv.learn", learn)
    assert tv("learn")[0] == 1
    assert State().tv.codes() == {"power": encode("nec", 1, 2)}


@pytest.mark.parametrize(
    "words",
    [("import", "absent.ir"), ("import", SAMPLES), ("import", SAMPLES / "remotes.conf"),
     ("choose", "acme"), ("send", "eject"), ("forget", "mute")],
)  # fmt: skip
def test_bad_input_is_one_line_and_stores_nothing(tv, words):
    status, said = tv(*words)
    assert status == 2 and len(said.splitlines()) == 1
    assert not State().tv.store.path.exists()
