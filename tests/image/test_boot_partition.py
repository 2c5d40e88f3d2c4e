import os

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from appliance.config.schema import load_config
from appliance.errors import InputError
from appliance.system.boot_partition import ERROR_FILE, adopt

SAMSUNG, SONY = b"tv: {brand: samsung}\n", b"tv: {brand: sony}\n"
RICH_TEXT = rb"{\rtf1\ansi\ansicpg1252\cocoartf2761 \f0\fs24 \cf0 open sesame}"


class Pi:
    def __init__(self, folder):
        self.card, self.config, self.passwords = folder / "boot", folder / "etc/beckon.yaml", []
        self.card.mkdir()

    def drop(self, name, content):
        (self.card / name).write_bytes(content)

    def boot(self):
        """Returns what the owner would find in the error file."""
        refusals = adopt(self.card, self.config, os.getgid(), self._set_password)
        assert (self.card / ERROR_FILE).exists() == bool(refusals)
        return (self.card / ERROR_FILE).read_text() if refusals else ""

    def _set_password(self, text):
        if len(text) < 8:
            raise InputError("a password needs 8 characters")
        self.passwords.append(text)

    @property
    def brand(self):
        return load_config(self.config).tv.brand


@pytest.fixture
def pi(tmp_path):
    return Pi(tmp_path)


def test_a_new_card_changes_nothing(pi):
    pi.drop("beckon-password.txt", b"")
    pi.drop("._beckon.yaml", b"\0\5\x16\7")  # macOS leaves these
    assert pi.boot() == "" and pi.passwords == [] and not pi.config.exists()
    assert (pi.card / "beckon-password.txt").exists()


@pytest.mark.parametrize("name", ["beckon.yaml", "Beckon.yaml.txt", "BECKON.YML"])
@pytest.mark.parametrize(
    "content",
    [SAMSUNG, b"\xef\xbb\xbftv:\r\n\tbrand: Samsung", "tv:\n  brand: “samsung”\n".encode()],
)
def test_a_config_is_taken_as_editors_save_it(pi, name, content):
    pi.drop(name, content)
    assert pi.boot() == "" and pi.brand == "samsung"
    assert pi.config.read_bytes() == (pi.card / name).read_bytes() == content


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("beckon.yaml", b"\nlmap: {}", "beckon.yaml:2: unknown key lmap; did you mean lamp?"),
        ("beckon.yaml", SONY.decode().encode("utf-16"), "save it as plain UTF-8"),
        ("beckon.yaml", b"#" * 2_000_000, "limit"),
        ("beckon.yaml.rtf", RICH_TEXT, "Make Plain Text"),
    ],
    ids=["typo", "utf-16", "huge", "rich"],
)
def test_a_bad_config_leaves_the_last_good_one_until_it_is_mended(pi, name, content, said):
    pi.drop("beckon.yml", SAMSUNG)
    pi.boot()
    (pi.card / "beckon.yml").unlink()
    pi.drop(name, content)
    assert said in pi.boot() and said in pi.boot() and pi.brand == "samsung"
    pi.drop("beckon.yaml", SONY)
    assert pi.boot() == "" and pi.brand == "sony"


def test_it_does_not_guess_between_two_configs(pi):
    pi.drop("beckon.yaml", SAMSUNG)
    pi.drop("beckon.yaml.txt", SONY)
    assert "both beckon.yaml and beckon.yaml.txt" in pi.boot() and not pi.config.exists()


def test_an_edit_on_the_pi_outlasts_reboots_and_is_kept_when_replaced(pi):
    pi.drop("beckon.yaml", SAMSUNG)
    pi.boot()
    pi.config.write_bytes(SONY)
    assert pi.boot() == "" and pi.brand == "sony"
    pi.drop("beckon.yaml", b"tv: {brand: lg}")
    assert pi.boot() == "" and pi.brand == "lg"
    assert pi.config.with_suffix(".yaml.previous").read_bytes() == SONY


def test_removing_the_file_keeps_the_config_and_dropping_it_again_counts(pi):
    pi.drop("beckon.yaml", SAMSUNG)
    pi.boot()
    (pi.card / "beckon.yaml").unlink()
    assert pi.boot() == "" and pi.brand == "samsung"
    pi.config.write_bytes(SONY)
    pi.drop("beckon.yaml", SAMSUNG)
    assert pi.boot() == "" and pi.brand == "samsung"


@pytest.mark.parametrize("name", ["beckon-password.txt", "Beckon-Password.txt.txt"])
def test_a_password_is_set_then_overwritten_and_removed(pi, name, tmp_path):
    pi.drop("beckon-password.txt", b"")
    pi.drop(name, "\ufeff\r\n öppna $(sesam) \r\n".encode())
    (tmp_path / "same blocks").hardlink_to(pi.card / name)
    assert pi.boot() == "" and pi.passwords == ["öppna $(sesam)"]
    assert not (pi.card / name).exists() and set((tmp_path / "same blocks").read_bytes()) == {0}


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"sesame", "needs 8 characters"),
        (b"my password:\nopen sesame", "on one line"),
        (RICH_TEXT, "Make Plain Text"),
        ("open sesame".encode("utf-16"), "UTF-8"),
    ],
)
def test_a_refused_password_is_erased_too_and_the_config_is_still_taken(pi, content, said):
    pi.drop("beckon-password.txt", content)
    pi.drop("beckon.yaml", SAMSUNG)
    error = pi.boot()
    assert said in error and "sesame" not in error
    assert pi.passwords == [] and pi.brand == "samsung"
    assert not (pi.card / "beckon-password.txt").exists()


@settings(max_examples=60, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    content=st.binary(min_size=1) | st.text("tv:{}[]brand sony\n\t-#&*", min_size=1).map(str.encode)
)
def test_whatever_is_dropped_the_config_loads_and_no_password_stays(pi, content):
    pi.drop("beckon.yaml", SAMSUNG)
    pi.boot()
    pi.drop("beckon.yaml", content)
    pi.drop("beckon-password.txt", content)
    refused = "The config was not changed" in pi.boot()
    load_config(pi.config)
    assert pi.config.read_bytes() == (SAMSUNG if refused else content)
    assert not (pi.card / "beckon-password.txt").exists()


def test_only_the_service_may_read_a_config_and_the_one_before(pi):
    for content in SAMSUNG, SONY:
        pi.drop("beckon.yaml", content)
        pi.boot()
    copies = pi.config, pi.config.with_name("beckon.yaml.previous")
    assert [copy.stat().st_mode & 0o777 for copy in copies] == [0o640] * 2
    pi.config.chmod(0o644)  # as the first release left it
    pi.boot()
    assert pi.config.stat().st_mode & 0o777 == 0o640
