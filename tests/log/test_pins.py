import json
import re

import pytest

from casino_trainer.core.errors import InputError
from casino_trainer.log import pins
from casino_trainer.log.pins import PinError


def test_pins_are_salted_and_each_opens_only_its_own(log):
    ann, bob = log.add_trainee("Ann"), log.add_trainee("Bob")
    pins.check_supervisor_pin(log, "none is set")
    pins.set_supervisor_pin(log, "boss-pin")
    for trainee in (ann, bob):
        pins.set_trainee_pin(log, trainee.id, "same-pin")
    assert log.value("SELECT count(DISTINCT pin) FROM trainees WHERE pin NOT LIKE '%same-pin%'") == 2
    pins.check_trainee_pin(log, ann.id, "same-pin")
    with pytest.raises(PinError):
        pins.check_supervisor_pin(log, "same-pin")
    with pytest.raises(PinError):
        pins.check_trainee_pin(log, ann.id, "")
    pins.set_trainee_pin(log, bob.id, None)
    assert [trainee.has_pin for trainee in log.trainees()] == [True, False]


@pytest.mark.parametrize("pin", ["", "123", "     ", "9" * 65])
def test_a_pin_has_a_sensible_length(log, pin):
    with pytest.raises(InputError, match="4 to 64"):
        pins.set_supervisor_pin(log, pin)


def test_wrong_tries_slow_every_window_and_a_clock_set_back_adds_nothing(new_log):
    now = 10_000.0

    def attempt(pin, message):
        with pytest.raises(PinError, match=message):
            pins.check_supervisor_pin(new_log("log", clock=lambda: now), pin)

    log = new_log("log", clock=lambda: now)
    pins.set_supervisor_pin(log, "2468")
    attempt("1", r"wrong\.$")
    attempt("2", r"wrong\.$")
    attempt("3", "wrong. Try again in 5 seconds")
    attempt("2468", "Too many")
    now += 5
    attempt("4", "10 seconds")
    now -= 5000
    attempt("2468", "10 seconds")
    now += 10
    pins.check_supervisor_pin(log, "2468")
    attempt("5", r"wrong\.$")


def test_commands_ask_for_the_pin_once_it_is_set(cli, monkeypatch, tmp_path):
    assert cli("pin", "set", input="2468\n2468\n").exit_code == 0
    for typed in ("", "1111\n"):
        refused = cli("log", "backup", tmp_path / "copy.db", input=typed)
        assert (refused.exit_code, (tmp_path / "copy.db").exists()) == (1, False)
        assert "PIN" in refused.stderr
    assert cli("log", "verify", input="2468\n").exit_code == 0
    assert cli("pin", "set", input="1111\n9999\n9999\n").exit_code == 1
    monkeypatch.setenv("CASINO_TRAINER_PIN", "2468")
    assert json.loads(cli("log", "verify", "--json").stdout)["answers"] == 0


def test_a_lost_pin_is_replaced_and_leaves_a_mark(cli):
    code = re.search(r"(\w{4}-){4}\w{4}", cli("pin", "set", input="2468\n2468\n").stdout)[0]
    assert "wrong" in cli("pin", "reset", "--yes", input=f"{'A' * 20}\n1357\n1357\n").stderr
    assert cli("pin", "reset", input="n\n").exit_code == 1
    assert json.loads(cli("pin", "status", "--json").stdout) == {"set": True, "resets": []}
    cli("pin", "reset", "--yes", input=f"{code}\n1357\n1357\n")
    cli("pin", "set", input="1357\n8642\n8642\n")
    verified = cli("log", "verify", input="8642\n")
    assert (verified.exit_code, "was reset" in verified.stderr) == (0, True)
    assert "was reset" in cli("pin", "status").stdout
