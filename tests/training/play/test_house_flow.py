from functools import partial

import pytest

from casino_trainer.core.chance import Chance
from casino_trainer.core.money import signed_dollars
from casino_trainer.engine.views import TablePart
from casino_trainer.games import find_game, rules_for
from casino_trainer.log.player_mistakes import past_mistakes
from casino_trainer.log.store import Log
from casino_trainer.training.flow.prompt_sheet import sheet_for
from casino_trainer.training.play.player_money import Bankroll
from casino_trainer.training.play.seating import Player, seating_for
from casino_trainer.training.sitting import Sitting
from tests.flow_kit import Onlooker


@pytest.fixture
def log(home):
    with Log.open(home / "log.db") as log:
        log.add_trainee("Ana")
        yield log


@pytest.fixture
def player(log):
    return Player("Ana", Bankroll(1_000_00), partial(past_mistakes, log, log.trainees()[0].id), Chance(3))


@pytest.fixture
def sit(log, player):
    def sit(game_id, help_="hint", dealt="fair_deal"):
        game, player.help, player.dealt = find_game(game_id), help_, dealt
        return Onlooker(seating_for(game).sit(player, Sitting(log, log.trainees()[0].id, "play"), rules_for(game)))

    return sit


def decide(seen, rank):
    """Make the play of this rank, the best first."""
    decision = seen.flow.practice.decision
    action = decision.plays[rank].action
    seen.flow.picking.choose(action.cards)
    seen.press(decision.prompt.turn.move(action.kind).key)
    return decision


def face_up(view):
    return sorted(card for row in (*view.seats, *view.zones) for card in row.cards if card)


def test_close_calls_and_mistakes_show_the_cards_thrown_earlier(sit, log):
    seen = sit("double-draw", dealt="close_decision")
    seen.press("\n")
    while not (position := seen.flow.practice.decision.prompt.position).discards:
        seen = sit("double-draw", dealt="close_decision")
        seen.press("\n")
    known = sorted(position.hand + position.discards)
    assert face_up(seen.shown.tabletop.view) == known
    decide(seen, -1)
    stored = log.attempt(seen.flow.sitting.tally.slips[0].answer_id)
    assert face_up(sheet_for(stored.question).answered(stored.answer).view) == known
    again = sit("double-draw", dealt="replayed_mistake")
    again.press("\n")
    assert [card.rank for card in face_up(again.shown.tabletop.view)] == [card.rank for card in known]


def test_results_count_only_this_sittings_money(sit, player):
    for hands in (3, 1):
        seen = sit("three-card-poker", "test")
        seen.press("\nF" * hands + "\x1b")
        assert seen.measure("Bankroll")[1] == f"{signed_dollars(-hands * 5_00)}, luck included"
    assert player.bankroll.cash == 980_00


def test_hinted_hands_do_not_lower_the_cost_a_hand(sit):
    seen = sit("three-card-poker")
    seen.press("\n")
    cost = decide(seen, 1).plays[0].value - seen.flow.practice.decision.plays[1].value
    seen.press("\n")
    for _ in range(4):
        seen.press("\nH")
        decide(seen, 0)
    tally = seen.flow.sitting.tally
    assert (tally.hands, tally.cost_a_hand) == (5, cost) and cost > 0


def test_a_hint_does_not_erase_a_mistake_earlier_in_its_hand(sit):
    seen = sit("let-it-ride")
    seen.press("\n")
    decide(seen, 1)
    tally = seen.flow.sitting.tally
    cost = tally.cost_a_hand
    seen.press("\nH")
    decide(seen, 0)
    assert (tally.answers, tally.cost_a_hand) == (2, cost) and cost > 0


def test_with_only_hinted_hands_no_cost_is_claimed(sit):
    seen = sit("three-card-poker")
    seen.press("\nH")
    decide(seen, 0)
    assert "Cost" not in seen.shown.score
    seen.press("\x1b")
    assert seen.measure("Cost a hand") == ("–", "")


@pytest.mark.parametrize(("game_id", "lost"), [("double-draw", 10_00), ("mississippi-stud", 5_00)])
def test_leaving_during_a_hand_folds_it_ungraded(sit, player, log, game_id, lost):
    seen = sit(game_id)
    seen.press("\n\x1b")
    assert (player.bankroll.cash, log.rows("SELECT * FROM answers")) == (1_000_00 - lost, [])
    assert seen.recap.detail.endswith(f"You lose ${lost // 100}.")


def test_leaving_a_game_with_no_fold_takes_back_what_can_be(sit, player):
    seen = sit("let-it-ride")
    seen.press("\n")
    seen.flow.close()
    practice = seen.flow.practice
    assert sum(practice.round.position(0).bets.values()) == 5_00
    assert player.bankroll.cash == 1_000_00 + practice.settlement.net


def test_leaving_at_a_verdict_keeps_the_play_that_was_chosen(sit):
    seen = sit("let-it-ride")
    seen.press("\n")
    chosen = decide(seen, 1).plays[1].action
    seen.press("\x1b")
    assert seen.flow.practice.round.transcript().actions[0] == chosen


def test_only_the_first_choice_is_graded_and_both_are_announced(sit, log):
    seen = sit("three-card-poker", "warn")
    seen.press("\n")
    decision = decide(seen, 1)
    decide(seen, 0)
    assert log.rows("SELECT correct FROM answers") == [(0,)]
    assert seen.said[1] == decision.heading and seen.said[2].startswith("That costs")
    assert "the best play, with help. You " in seen.said[3]


def test_only_the_players_own_cards_can_be_chosen(sit):
    house = sit("double-draw")
    house.press("\n")
    house.flow.click(TablePart("zone", name="Thrown earlier", card=1))
    house.flow.click(TablePart("hand", 0, card=2))
    assert house.flow.picking.places == [2]
    pot = sit("five-card-draw")
    while not pot.flow.picking.most:
        turn = pot.flow.home.turn
        pot.press(next(move.key for move in turn.moves if move.kind != "fold") if turn else "\n")
    for seat, card in ((0, 1), (pot.flow.home.viewer, 2)):
        pot.flow.click(TablePart("hand", seat, card=card))
    assert pot.flow.picking.places == [2]


def test_a_game_with_no_decisions_or_base_bet_is_bet_and_paid(sit, player, log):
    seen = sit("baccarat", "test", "close_decision")
    practice, net = seen.flow.practice, 0
    assert [box.caption for box in seen.shown.boxes if box.caption in ("Tie bet", "Panda 8")] == ["Tie bet"]
    seen.press("\b\n")
    assert (seen.shown.heading.text, practice.round) == ("Place a main bet first.", None)
    seen.press("↑")
    for _ in range(8):
        seen.press("\n")
        assert practice.settlement.net in (4_75, 0, -5_00)
        assert seen.shown.heading.text.startswith("You ")
        net += practice.settlement.net
    assert net and (player.bankroll.cash, log.rows("SELECT * FROM answers")) == (1_000_00 + net, [])
