"""Batches, pay tables and hand histories as people save them, and output that has nowhere to go."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

from casino_trainer.engine import paytable
from casino_trainer.games import find_house_game

COMMAND = [sys.executable, "-m", "casino_trainer"]
ROUND = {"game": "let-it-ride", "hand": "A♠ K♠ Q♠", "board": "Js Ts", "bets": {"bet3": 100}}
POT = {"game": "archie", "seats": [{"hand": "7c 5d 4h 3d 2s", "in": 500}, {"in": 100, "folded": True}]}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_batch_is_read_from_a_file_or_a_pipe_in_any_unicode(cli, tmp_path, encoding):
    content = (f"{json.dumps(ROUND, ensure_ascii=False)}\r\n" * 2).encode(encoding)
    (path := tmp_path / "rounds.jsonl").write_bytes(content)
    for result in (
        cli("settle", "--batch", path, "--json"),
        cli("settle", "--batch", "-", "--json", input=content),
    ):
        assert [json.loads(line)["net"] for line in result.stdout.splitlines()] == [100_000] * 2


def test_a_script_gets_each_answer_before_it_sends_the_next_round():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "settle", "--batch", "-", "--json"], text=True, bufsize=1, **pipes) as child:
        for _ in range(2):
            print(json.dumps(ROUND), file=child.stdin)
            assert json.loads(child.stdout.readline())["net"] == 100_000


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (json.dumps(ROUND | {"pay_table": "uk"}), "Unknown field 'pay_table'. Did you mean 'paytable'?"),
        (json.dumps(ROUND | {"xyz": 1}), "Unknown field 'xyz'"),
        (json.dumps(ROUND).replace("game", "Game"), "Did you mean 'game'"),
        (json.dumps(POT | {"smallest_chip": 500}), "Unknown field 'smallest_chip'"),
        (
            json.dumps(POT).replace("folded", "is_folded"),
            "Seat 2: Unknown field 'is_folded'. Did you mean 'folded'?",
        ),
        ("{“game”: “archie”}", "curly"),
    ],
)
def test_any_unknown_key_is_an_error(cli, line, cause):
    result = cli("settle", "--batch", "-", "--json", input=line.encode())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr


def test_a_line_that_pays_less_than_a_lower_hand_is_pointed_out(cli, tmp_path):
    paytable.write(paytable.find(find_house_game("let-it-ride").pay_form), path := tmp_path / "ours.toml")
    path.write_text(path.read_text().replace("1,000 to 1", "100"))
    hand = ("--hand", "As Ks Qs", "--board", "Js Ts", "--bet", "bet3=1")
    result = cli("settle", "--paytable", path, "let-it-ride", *hand, "--json")
    assert json.loads(result.stdout)["net"] == 10_000
    assert "[main]: Royal flush pays less than straight flush" in result.stderr


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (
            "Some Site Hand #12: Hold'em\nSeat 1: Ida ($9 in chips)\n",
            "poker site's own text, and a PHH file is needed",
        ),
        ("***** Hand History for Game 12 *****\n", "poker site's own text"),
        ("variant = “N2L1D”\n", "curly"),
    ],
)
def test_what_is_not_a_hand_history_is_named(cli, tmp_path, text, cause):
    (path := tmp_path / "hand.txt").write_text(text, encoding="utf-16")
    assert cause in cli("replay", path).stderr


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
@pytest.mark.parametrize("arguments", ["games --json", "games", "--help", "settle --batch rounds.jsonl --json"])
def test_output_to_a_full_disk_is_one_clear_error(tmp_path, arguments):
    (tmp_path / "rounds.jsonl").write_text(json.dumps(ROUND))
    with Path("/dev/full").open("w") as full:
        ran = subprocess.run([*COMMAND, *arguments.split()], stdout=full, stderr=subprocess.PIPE, cwd=tmp_path)
    assert (ran.returncode, ran.stderr) == (1, b"Error: The output cannot be written: No space left on device.\n")


def test_a_hand_history_pasted_from_a_web_page_is_replayed(cli, tmp_path):
    text = (
        'variant = "NT"\nantes = [0, 0, 0]\nblinds_or_straddles = [1, 2, 0]\nmin_bet = 2\n'
        "starting_stacks = [50, 50, 50]\n"
        'actions = ["d dh p1 AsKs", "d dh p2 7h7d", "d dh p3 2c9d", "p3 f", "p1 f"]\n'
    )
    (path := tmp_path / "hand.phh").write_text(text.replace(" ", "\xa0"), encoding="utf-8")
    assert json.loads(cli("replay", path, "--json").stdout)["finishing_stacks"] == [49, 51, 50]


@pytest.mark.parametrize(
    ("rule", "cause"),
    [("hit_soft_17 = True", "true or false, in small letters"), ("decks = " + "9" * 5000, "number is too long")],
    ids=["capital", "long"],
)
def test_a_mistyped_rule_says_what_to_write(cli, tmp_path, rule, cause):
    (path := tmp_path / "mine.toml").write_text(f'game = "blackjack"\n[rules]\n{rule}\n[main]\nblackjack = "3:2"\n')
    assert cause in cli("lessons", "blackjack", "--paytable", path).stderr
