import io
import json
import os
import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from casino_trainer import batch
from casino_trainer.core.errors import InputError
from casino_trainer.games import house_games

ROUND = {
    "game": "double-draw",
    "hand": "Qs Qd 4c 4h Jo",
    "bets": dict.fromkeys(["ante", "bonus", "draw1", "draw2"], 700),
}
JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(["As", "uk", "archie"]),
    lambda inner: st.lists(inner) | st.dictionaries(st.sampled_from(["ante", "hand", "in", "x"]), inner),
    max_leaves=6,
)


def test_games_lists_the_house_games_and_then_the_pot_games(cli):
    games = json.loads(cli("games", "--json").stdout)
    assert [game["kind"] for game in games] == ["house"] * len(house_games()) + ["pot"] * 41
    assert "five aces" in " ".join(cli("games", "double-draw").stdout.split())


def test_one_round_with_its_reasons(cli):
    told = cli(
        "settle", "double-draw", "--hand", "qs,qd,qc,JOKER,2h", "--bet", "$37", "--paytable", "Atlantic City"
    )
    assert "Three queens. Net +$111." in told.stdout
    assert "Three of a kind pushes the Bonus." in told.stdout


def test_a_fold_implies_only_the_bets_placed_by_then(cli):
    fold = ("settle", "double-draw", "--hand", "Qs 9d 4c 3h 2s", "--bet", "5", "--folded", "--json")
    assert json.loads(cli(*fold).stdout)["net"] == -1000
    assert json.loads(cli(*fold, "--bet", "draw1=5").stdout)["net"] == -1500


def test_one_pot(cli):
    seats = ("--seat", "7c 5d 4h 3d 2s=5", "--seat", "Qh Qs Jc Td 2d=5", "--seat", "As Ad Ac Ah 9s=1=folded")
    assert json.loads(cli("settle", "archie", *seats, "--json").stdout)["won"] == [500, 600, 0]
    assert "Seat 1 gets $5, Seat 2 gets $6." in cli("settle", "archie", *seats).stdout


def test_a_batch_as_windows_saves_it(cli):
    lines = f"\ufeff{json.dumps(ROUND)}\r\n\r\n{json.dumps(ROUND)}".encode()
    answers = list(map(json.loads, cli("settle", "--batch", "-", "--json", input=lines).stdout.splitlines()))
    assert [(answer["hand"], answer["net"], answer["bets"]["bonus"]) for answer in answers] == [
        ("two_pair", 2100, 0)
    ] * 2


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ({"hand": "Qs Qs 4c 4h Jo"}, "Qs appears twice"),
        ({"hand": "Qs Qd 4c"}, "needs 5 cards"),
        ({"hand": "Jo Jo Jo 4h 4c"}, "only two jokers"),
        ({"game": "doubel-draw"}, "Did you mean 'double-draw'"),
        ({"paytable": "cromwel"}, "Did you mean 'cromwell'"),
        ({"bets": {**ROUND["bets"], "bonus": 500}}, "bonus bet must be $7"),
        ({"bets": {**ROUND["bets"], "ante": 7.5}}, "whole number of cents"),
        ({"bets": {**ROUND["bets"], "ante": -700}}, "must be from"),
        ({"bets": {"ante": 700, "bonus": 700}}, "draw1 bet is missing"),
        ({"folded": True}, "cannot have a draw2 bet"),
        ({"folded": "no"}, "true or false"),
        ({"fold": True}, "Did you mean 'folded'"),
        ("{", "Not JSON"),
        ("[]", "a JSON object"),
        ('{"game": "archie", "game": "archie"}', "'game' is given twice"),
        pytest.param("[" * 60_000, "nested too deeply", id="deep"),
        pytest.param(" " * 60_000 + "x" * 60_000, "limit of 64 KB", id="long"),
    ],
)
def test_a_bad_line_is_named_with_its_cause(cli, tmp_path, line, cause):
    path = tmp_path / "rounds.jsonl"
    path.write_text(f"{json.dumps(ROUND)}\n{line if isinstance(line, str) else json.dumps(ROUND | line)}\n")
    result = cli("settle", "--batch", path, "--json")
    assert result.exit_code == 1
    assert f"{path}, line 2: " in result.stderr
    assert cause in result.stderr


@given(st.dictionaries(st.sampled_from(["game", "hand", "bets", "folded", "paytable", "board", "seats"]), JSON))
def test_any_json_is_settled_or_clearly_refused(changes):
    try:
        [(_, answer)] = batch.settle_lines(io.BytesIO(json.dumps(ROUND | changes).encode()), "rounds")
        assert answer["reasons"]
    except InputError as error:
        assert str(error).startswith("rounds, line 1: ")


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display")
def test_with_no_display_the_app_says_so(cli, monkeypatch):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    result = cli()
    assert (result.exit_code, "no display" in result.stderr) == (1, True)


def test_quick_commands_load_no_heavy_library():
    run = "from casino_trainer.cli import main; import sys; main(['games', '--json'], standalone_mode=False)"
    heavy = "; print({'numpy', 'PySide6', 'sqlite_utils', 'rich'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", run + heavy], text=True).endswith("set()\n")


def test_a_batch_from_a_data_frame_settles_as_a_clean_one(cli, tmp_path):
    line = '{"game": "let-it-ride", "hand": "Js Jd 2c", "board": "Jh 4d", "bets": {"bet1": 0, "bet3": AMOUNT}}'
    (path := tmp_path / "rounds.jsonl").write_text(line.replace("AMOUNT", "1000.0"))
    assert json.loads(cli("settle", "--batch", path, "--json").stdout)["bets"] == {"bet1": 0, "bet3": 3000}
    path.write_text(line.replace("AMOUNT", "10.00"))
    assert "whole number of cents" in cli("settle", "--batch", path, "--json").stderr


def test_output_is_utf_8_whatever_the_pipe_asks_for():
    command = [sys.executable, "-m", "casino_trainer", "advise", "let-it-ride", "--hand", "As Ks Qs"]
    assert "A♠" in subprocess.check_output(command, env={**os.environ, "PYTHONIOENCODING": "cp1252"}).decode()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("roulette --number 5 --bet red=5 --bet Red=10", "'red' is given twice"),
        ("double-draw --hand KsKd7c7hJo --bet 5 --bet ante=10", "'ante' is given twice"),
        ("craps --dice 3 4 --point 0 --bet pass=5", "point must be 4, 5, 6, 8, 9 or 10"),
        (
            "caribbean-stud --paytable argosy-progressive --hand 5s6s7s8s9s --dealer AhKd2c3c9d --bet 5"
            " --bet progressive=1 --meter 100 --meter 200",
            "has 1 meter, not 2",
        ),
    ],
)
def test_no_option_is_silently_dropped(cli, arguments, cause):
    assert cause in cli("settle", *arguments.split()).stderr
