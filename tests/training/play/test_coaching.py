from dataclasses import replace
from fractions import Fraction
from functools import partial

import pytest

from casino_trainer.core.cards import parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action, Feature, Transcript
from casino_trainer.games import all_games, find_game, rules_for
from casino_trainer.log.player_mistakes import past_decisions, past_mistakes, past_sittings
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.drills.decision import PLAY, Decision
from casino_trainer.training.play.leaks import DRILL_HANDS, LeakDrill, leak_report
from casino_trainer.training.play.mistake_schedule import WAITS, due, nothing_due, schedule
from casino_trainer.training.play.past_decisions import error_rate
from casino_trainer.training.play.player_money import Bankroll
from casino_trainer.training.play.practice import Practice
from casino_trainer.training.play.practice_hands import disguised, essence
from casino_trainer.training.play.seating import Player, seating_for
from casino_trainer.training.sitting import Clock, Sitting
from tests.flow_kit import Onlooker

WITH_DECISIONS = [game for game in all_games() if Feature.DECISIONS in game.offers]


@pytest.fixture
def log(home):
    with Log.open(home / "log.db") as log:
        yield log


@pytest.fixture
def who(log):
    return log.add_trainee("Ana").id


@pytest.fixture
def player(log, who):
    return Player("Ana", Bankroll(100_000_00), partial(past_mistakes, log, who), Chance(3))


@pytest.fixture
def sit(log, who, player):
    def sit(game_id, cards="", *actions):
        game = find_game(game_id)
        seen = Onlooker(seating_for(game).sit(player, Sitting(log, who, "play"), rules_for(game)))
        if cards:
            seen.flow._start_hand(Transcript(game.id, seen.flow.practice.stakes, parse_cards(cards), actions))
            seen.press(" ")
        return seen

    return sit


def practice_at(log, who, game, dealt="fair_deal", at=1000):
    sitting = Sitting(log, who, "play", clock=Clock(wall=lambda: at))
    return Practice(sitting, game, rules_for(game), Chance(7), Bankroll(100_000_00), dealt=dealt)


def make(practice, action):
    practice.sitting.submit(practice.decision, {PLAY: action.to_data()}, "typed")
    practice.play(action)


def lesson(seen):
    return [remark.text for remark in seen.flow.coaching().lesson]


def test_a_mistake_gets_its_line_its_outs_and_a_way_into_the_analyzer(sit):
    seen = sit("double-draw", "Kh 9h 6h 2h Js", Action("draw"))
    assert (seen.flow.coaching().section, seen.flow.coaching().line) == ("Second draw", 0)
    seen.press("F")
    place, rule, better, worse, _ = lesson(seen)
    assert (place, rule) == (f"Card · Second draw, line {seen.flow.coaching().line}", "Four to a flush")
    assert better == "Hold K♥ 9♥ 6♥ 2♥ has 11 outs in 49 unseen cards, for a flush."  # nine hearts, two jokers
    assert worse == "Fold loses $15 for certain." and better in seen.said[-1]
    seen.press("A")
    assert seen.analysed is seen.flow.practice.decision
    seen.press("\n")
    assert not lesson(seen)


def test_a_hand_is_sorted_and_its_cards_marked_to_hold(sit):
    seen = sit("double-draw", "2c Kd Jo 9s Kh")
    seen.press("1OM")
    assert seen.shown.tabletop.view.seats[0].cards == parse_cards("Jo Kh Kd 9s 2c")
    assert seen.shown.tabletop.card_notes == ["Hold"] * 4 + ["5"]
    seen.press("234D\n")
    assert not seen.flow.sitting.tally.answers and seen.shown.keys[0].text == "Hold 1 more to draw"
    seen.press("23\n")
    assert sorted(seen.flow.practice.round.actions[0].cards) == sorted(parse_cards("9s 2c"))


def test_graded_by_the_card_its_exception_is_forgiven_in_the_score_but_not_in_the_log(sit, player, log):
    seen = sit("blackjack", "Ts 4d 2c 9h")  # a ten and a two against a four: the chart stands, best play hits
    seen.press("S")
    assert lesson(seen)[2].startswith("You followed it, but this hand is an exception")
    player.habits.by_card = True
    for key, praise in (("S", "right by the card"), ("H", "the best play")):
        seen = sit("blackjack", "Ts 4d 2c 9h")
        seen.press(key)
        assert praise in seen.shown.last.text and seen.shown.score.startswith("1 of 1 by the card")
        seen.press("\x1b")
        assert not seen.recap.slips
    seen = sit("blackjack", "Ts 4d 2c 9h")
    seen.press("R")
    assert seen.shown.heading.text.endswith("against the card's play.") and seen.shown.boxes[1].text == "Stand"
    assert log.rows("SELECT correct FROM answers ORDER BY at") == [(0,), (0,), (1,), (0,)]
    assert verify(log) == (4, [])


def test_a_hint_has_a_key_that_the_screen_does_not_keep(sit):
    seen = sit("blackjack", "Ts 6d 9c 9h")
    seen.press("T")
    assert seen.shown.heading.text == "Hint: Stand."


def test_a_planted_leak_tops_the_report_and_has_a_drill(log, who, player, sit):
    """This player bets only one unit on a pair at 3rd Street, and slips now and then elsewhere."""
    game, chance, planted = find_game("mississippi-stud"), Chance(1), Fraction()
    practice, hands = practice_at(log, who, game), 200
    for _ in range(hands):
        practice.deal()
        while decision := practice.decision:
            position, plays = decision.prompt.position, decision.plays
            action = plays[chance.one_in(25)].action
            if not position.street and position.hand[0].rank == position.hand[1].rank:
                action = Action(decision.prompt.turn.moves[0].kind)
                planted += decision.cost(action)
            make(practice, action)
    past = past_decisions(log, who, practice.rules.pays.digest)
    report = leak_report(past, "full")
    worst, *others = report.leaks
    assert worst.kind.text == "Any pair or better: bet 3×." and len(worst.mistakes) == worst.met > 5 and others
    assert report.hands == hands and worst.in_a_hundred == pytest.approx(planted * 100 / hands, abs=0.01)
    assert report.in_a_hundred == pytest.approx(practice.sitting.tally.cost_a_hand * 100, abs=0.1)
    assert error_rate(past) == (report.in_a_hundred / 100 / 5_00, hands)

    player.dealt, player.drill = "leak_drill", LeakDrill("full", worst.kind, [m.decision for m in worst.mistakes])
    seen, dealt = sit(game.id), set()
    for _ in range(DRILL_HANDS):
        seen.press("\n")
        first, second = seen.flow.practice.decision.prompt.position.hand
        assert first.rank == second.rank
        dealt.add((first, second))
        seen.press("F\n")
    seen.press("\n")
    assert len(dealt) > 5 and len(seen.recap.slips) == DRILL_HANDS and player.bankroll.cash == 100_000_00
    after = leak_report(past_decisions(log, who, practice.rules.pays.digest), "full").leaks[0]
    assert (after.in_a_hundred, after.met) == (worst.in_a_hundred, worst.met + DRILL_HANDS)
    assert [(each.dealt, each.hands) for each in past_sittings(log, who)] == [
        ("leak_drill", 10),
        ("fair_deal", 200),
    ]


def test_a_mistake_comes_back_at_growing_intervals_and_retires(log, who):
    game, chance = find_game("three-card-poker"), Chance(1)
    practice = practice_at(log, who, game)
    practice.deal(Transcript(game.id, practice.stakes, parse_cards("As Kh 2d Kc 8d 4h"), ()))
    make(practice, Action("fold"))

    def scheduled():
        return schedule(past_mistakes(log, who, practice.rules.pays.digest))

    def replay(at, kind):
        again = practice_at(log, who, game, "replayed_mistake", at)
        again.deal(disguised(scheduled()[0].mistake.decision, chance))
        make(again, Action(kind))

    replay(1000, "play")
    replay(1001, "play")  # too soon to count
    assert nothing_due(scheduled(), 1001) == "No mistake is due. The next comes back in 10 minutes."
    replay(now := 2000, "fold")
    for wait in WAITS:
        now += wait
        assert len(due(scheduled(), now)) == 1 and not (wait and due(scheduled(), now - 1))
        replay(now, "play")
    assert list(WAITS) == sorted(set(WAITS)) and [each.learnt for each in scheduled()] == [True]
    assert not due(scheduled(), now * 1000)


@pytest.mark.parametrize("game", WITH_DECISIONS, ids=lambda game: game.id)
def test_a_disguise_changes_the_suits_and_the_order_but_not_the_decision(log, who, game):
    practice, chance, reordered, unsorted = practice_at(log, who, game), Chance(2), 0, False
    for _ in range(8):
        practice.deal()
        while decision := practice.decision:
            other = Decision(replace(decision.deal, transcript=disguised(decision, chance)), {})
            before, after = decision.prompt.position, other.prompt.position
            assert essence(other) == essence(decision) and after.hand != before.hand
            assert other.prompt.turn.moves == decision.prompt.turn.moves
            reordered += [card.rank for card in after.hand] != [card.rank for card in before.hand]
            unsorted |= (ranks := [card.rank for card in before.hand if card.rank]) != sorted(ranks, reverse=True)
            practice.play(game.rule_of_thumb(before))
    assert reordered > 3 if unsorted else not reordered  # a game may lay every hand out in order


@pytest.mark.parametrize("game", WITH_DECISIONS, ids=lambda game: game.id)
def test_no_move_takes_a_key_of_the_coachs(log, who, game):
    practice = practice_at(log, who, game)
    while not practice.decision:
        practice.deal()
    assert not {move.key for move in practice.decision.prompt.turn.moves} & set("KOM")
