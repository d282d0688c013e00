import json
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfReader

from casino_trainer.analyzer import simulation
from casino_trainer.analyzer.figures import decimal, net_units, one_in
from casino_trainer.analyzer.positions import position_from
from casino_trainer.analyzer.solver import Rule, StrategyCard
from casino_trainer.core.cards import deck
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import InputError
from casino_trainer.engine import paytable
from casino_trainer.games import find_house_game, house_games
from casino_trainer.reports.strategy_card_pdf import write_strategy_card

HAND = ("--hand", "As Ks Jo 7d 7c")


def data(result):
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def test_analyze_for_scripts_and_for_people(cli):
    main = data(cli("analyze", "double-draw", "--json"))["bets"]["main"]
    outcomes = [(Fraction(outcome["net"]), Fraction(outcome["probability"])) for outcome in main["outcomes"]]
    assert sum(chance for _, chance in outcomes) == 1
    assert sum(net * chance for net, chance in outcomes) == Fraction(main["return"])
    figures = [main[name] for name in ("house_edge", "average_wager", "element_of_risk", "standard_deviation")]
    assert figures == pytest.approx([0.067152, 3.857813, 0.017407, 7.9347], rel=1e-4)
    shown = cli("analyze", "double-draw").stdout
    assert all(text in shown for text in ("Cromwell", "Fold at once", "6.7152%", "+503"))


def test_analyze_lists_side_bets_and_warns_of_a_players_advantage(cli, tmp_path):
    path = tmp_path / "rich.toml"
    path.write_text(
        'game = "let-it-ride"\n[main]\nroyal_flush = 10000000\n[three_card_bonus]\nstraight_flush = 40\n'
    )
    shown = cli("analyze", "let-it-ride", "--paytable", path, "--no-cache").stdout
    assert shown.count("the player has the advantage") == 1
    assert "Three Card Bonus" in shown


def test_advise_at_the_first_draw(cli):
    options = data(cli("advise", "double-draw", *HAND, "--json"))["options"]
    assert options[0] == {
        "action": "draw",
        "discard": "Ks",
        "return": str(3 + 5 * (1 - Fraction(43 * 42, 49 * 48))),
    }
    assert {"action": "fold", "discard": "", "return": "-2"} in options
    assert len(options) == 27
    assert "Full house 23.214%" in cli("advise", "double-draw", *HAND, "--outcomes").stdout


@pytest.mark.parametrize(("dead", "outs", "unseen"), [("", 6, 49), ("7h 2c", 5, 47)])
def test_advise_at_the_second_draw(cli, dead, outs, unseen):
    options = data(cli("advise", "double-draw", *HAND, "--discarded", dead, "--json"))["options"]
    assert Fraction(options[0]["return"]) == 3 + Fraction(5 * outs, unseen)
    assert (len(options), options[-1]["return"]) == (7, "-3")


def test_advise_follows_the_board_and_the_bets(cli):
    asked = ("advise", "mississippi-stud", "--hand", "2s 7h", "--board", "Kd", "--json")
    for bets, lost in (((), "-2"), (("--bets", "Third = 3"), "-4")):
        options = data(cli(*asked, *bets))["options"]
        assert {option["action"] for option in options} == {"bet_1x", "bet_2x", "bet_3x", "fold"}
        assert [option["return"] for option in options if option["action"] == "fold"] == [lost]


def test_advise_in_a_pot_game(cli):
    asked = ("advise", "archie", "--hand", "As 2d 3c 4h Kd")
    assert data(cli(*asked, "--json"))["options"][0]["discard"] == "Kd"
    assert "Share of pot" in cli(*asked, "--outcomes").stdout


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("advise double-draw --hand AsKs", "has 5 cards, not 2"),
        ("advise double-draw --hand AsKsQsJsXx", "--hand: 'xx' is not a card"),
        ("advise double-draw --hand AsKsQsJsTs --discarded As", "As appears twice"),
        ("advise double-draw --hand AsKsQsJoJo --discarded Jo", "only two jokers"),
        ("advise double-draw --hand AsKsQsJsTs --discarded 2c3c4c5c", "At most 3"),
        ("advise double-draw --hand AsKsQsJsTs --board 2c", "none of the board's"),
        ("advise double-draw --hand AsKsQsJsTs --draws-left 1", "for pot games"),
        ("advise caribbean-stud --hand AsKsQsJsTs", "1 of the dealer's"),
        ("advise let-it-ride --hand AsKsQs --discarded 2c", "No cards are discarded"),
        ("advise mississippi-stud --hand AsKs --board 2c --bets third=4", "1 or 2 or 3, not 4"),
        ("advise mississippi-stud --hand AsKs --bets thrid=1", "Did you mean 'third'"),
        ("advise mississippi-stud --hand AsKs --bets third", "like third=3"),
        ("advise ultimate-texas-holdem --hand AsKs --board 2c3c4c --bets play=4", "play can be 0"),
        ("advise archie --hand AsKsQsJsTs --paytable uk", "between players"),
        ("analyze archie", "between players"),
        ("analyze double-draw --paytable cromwel", "Did you mean 'cromwell'"),
        ("simulate double-draw --seats 7", "seats 1 to 6"),
        ("simulate double-draw --bet 0", "The bet must be from"),
        ("simulate archie --bet 5", "between players"),
        ("strategy-card double-draw --out card.txt", "must end in .pdf"),
    ],
)
def test_bad_input_names_its_cause(cli, arguments, message):
    result = cli(*arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert message in result.stderr


@given(st.sampled_from(house_games()), st.permutations(deck()), st.integers(0, 5), st.integers(0, 1), st.data())
def test_any_accepted_position_is_a_decision(game, cards, board, dealer, choices):
    bets = choices.draw(
        st.dictionaries(st.sampled_from([wager.name for wager in game.wagers]), st.integers(0, 4), max_size=1)
    )
    with suppress(InputError):
        seen = {"board": tuple(cards[10:][:board]), "dealer": tuple(cards[20:][:dealer])}
        position = position_from(game, tuple(cards[: game.hand_size]), **seen, bets=bets)
        assert game.moves(position)
        assert game.streets[position.street] == (board, dealer)


@pytest.mark.parametrize(("game", "seats"), [("double-draw", 3), ("let-it-ride", 2), ("archie", 4)])
def test_a_seed_repeats_a_simulation(cli, game, seats):
    one, same, other = (
        data(cli("simulate", game, "--rounds", 10, "--seed", seed, "--seats", seats, "--json"))
        for seed in (1, 1, 2)
    )
    assert one == same
    assert one["net"] != other["net"]
    assert (one["rounds"], len(one["net"]), type(one["carry"])) == (10, seats, int)


def test_simulate_shows_people_the_exact_figure(cli):
    shown = cli("simulate", "let-it-ride", "--rounds", 50, "--seed", 1).stdout
    assert all(text in shown for text in ("standard error", "-0.035057"))


def test_strategy_card_command(cli, tmp_path):
    card = data(cli("strategy-card", "three-card-poker", "--json", "--out", tmp_path / "card.pdf"))
    (page,) = PdfReader(tmp_path / "card.pdf").pages
    shown = cli("strategy-card", "three-card-poker").stdout
    for rules in card["sections"].values():
        assert all(rule["text"] in shown and rule["text"][:20] in page.extract_text() for rule in rules)


def test_the_beginners_card_is_short_and_gives_its_cost_and_exceptions(cli, tmp_path):
    card = data(cli("strategy-card", "double-draw", "--beginner", "--json", "--out", tmp_path / "card.pdf"))
    assert sum(map(len, card["sections"].values())) <= 17
    (page,) = PdfReader(tmp_path / "card.pdf").pages
    for text in (page.extract_text(), cli("strategy-card", "double-draw", "--beginner").stdout):
        words = " ".join(text.split())
        assert "for beginners" in words and f"{float(Fraction(card['cost'])):.3%} of the Ante" in words
        assert all(exception["hand"] in words for exception in card["exceptions"])
    assert len(card["exceptions"]) == 5


def test_a_game_with_one_card_gives_it_to_a_beginner(cli):
    assert cli("strategy-card", "let-it-ride", "--beginner").stdout == cli("strategy-card", "let-it-ride").stdout


def test_the_longest_card_fits_one_page_and_text_stays_text(tmp_path):
    game = find_house_game("double-draw")
    rule = Rule("Three to a straight flush with both jokers, at most two gaps, <b>from 3 & up", "Ts Js Qs Jo Jo")
    card = StrategyCard(
        {"First draw": [rule] * 35, "Second draw": [rule] * 17}, Fraction(1, 400), ("A note. " * 90,)
    )
    write_strategy_card(tmp_path / "card.pdf", game, replace(paytable.find(game.pay_form), name="<i>W" * 15), card)
    (page,) = PdfReader(tmp_path / "card.pdf").pages
    text = page.extract_text()
    assert (text.count("<b>from"), text.count("<i>W")) == (52, 15)
    assert "0.250% of the Ante" in text


def test_figures():
    assert decimal(Fraction(10**15 * 3 + 1, 3)) == "1,000,000,000,000,000.333333"
    assert [net_units(Fraction(net)) for net in (0, 10, "-7/2", "1000/3")] == ["0", "+10", "-3.5", "+333.333"]
    assert [one_in(Fraction(chance)) for chance in (0, "2/5", "1/8494")] == ["never", "1 in 2.5", "1 in 8,494"]


def test_sharing_a_simulation_among_processes_changes_nothing(monkeypatch):
    monkeypatch.setattr(simulation, "_WORTH_SHARING", 0)
    game = find_house_game("let-it-ride")
    asked = (game, paytable.find(game.pay_form), 1100, 2, 5_00)
    assert simulation.simulate(*asked, Chance(1), processes=2) == simulation.simulate(*asked, Chance(1))
