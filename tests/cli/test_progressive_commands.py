"""Side bets from the command line: a meter, Envy, and a pay table that adds a bet."""

import json
from fractions import Fraction

from casino_trainer.games import find_house_game, rules_for


def test_a_progressive_is_analyzed_at_any_meter(cli):
    table = ("--paytable", "MotorCity Progressive")
    result = cli("analyze", "three-card-poker", *table, "--meter", "5,000", "--others", "2", "--json")
    bet = json.loads(result.stdout)["bets"]["progressive"]
    assert Fraction(bet["return"]) == Fraction(10_580 + 5_000, 22_100) - 1
    assert Fraction(bet["return_with_envy"]) - Fraction(bet["return"]) == Fraction(2 * 175, 22_100)
    assert bet["break_even_meter"] == (11_520 - 2 * 175) * 100
    refused = cli("analyze", "three-card-poker", "--meter", "5")
    assert (refused.exit_code, "has no meters" in refused.output) == (1, True)


def test_a_file_adds_the_three_card_bonus_to_mississippi_stud(cli, tmp_path):
    pays = rules_for(find_house_game("mississippi-stud")).pays.to_data()["main"]
    main = "\n".join(f'{line} = "{pay}"' for line, pay in pays.items())
    bonus = "mini_royal = 50\nstraight_flush = 40\nthree_of_a_kind = 30\nstraight = 6\nflush = 3\npair = 1"
    (path := tmp_path / "pit.toml").write_text(
        f'game = "mississippi-stud"\n[main]\n{main}\n[three_card_bonus]\n{bonus}\n', encoding="utf-8"
    )
    bets = json.loads(cli("analyze", "mississippi-stud", "--paytable", str(path), "--json").stdout)["bets"]
    assert Fraction(bets["three_card_bonus"]["return"]) == Fraction(-1568, 22_100)
