from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest

from casino_trainer.core.cards import deck, parse_cards, without
from casino_trainer.core.chance import Chance
from casino_trainer.core.errors import IllegalActionError, InputError
from casino_trainer.engine.game import Action
from casino_trainer.games import find_game
from casino_trainer.games.poker.ranking.systems import HIGH
from casino_trainer.games.pot.advice import advise, advise_hand, advise_seat
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.games.pot.counting import Stub, ladder
from casino_trainer.games.pot.equity import PATIENT, equity
from casino_trainer.games.pot.goals import Way
from casino_trainer.games.pot.opponents import act
from casino_trainer.shuffler import Shuffler


def chances(finishes):
    return {outcome.line: outcome.chance for outcome in finishes.outcomes}


@pytest.mark.parametrize(
    ("game", "hand", "board"),
    [("five-card-draw", "2h 3h 7h Kh Kd", ""), ("archie", "Ah 2h 3h 9s 9d", ""),
     ("joker-draw", "Ah Qh Th 4h Ad", ""), ("joker-draw", "Jo 5s 6s 9s Ad", ""),
     ("deuce-to-seven", "2h 3h 4h 5h Kd", ""), ("california-lowball", "Ah 2d 6c 6s Kd", ""),
     ("fifty-two", "2h 3h 7h Kh Kd", "9h 4h"), ("five-four-three", "2h 3h 7s Ks Kd", "9h 4s"),
     ("forty-two", "2h 3h 7s Ks", "9h 4h"), ("spit-in-the-ocean", "2h 3h 7s Ks", "9h"),
     ("three-card-drop", "Ah Kh 2h", ""), ("three-card-triple-draw", "Ah Ad 9c", ""),
     ("badugi", "Ah 2h 7c Kd", "")],
)  # fmt: skip
def test_a_last_draw_agrees_with_listing_every_draw(game, hand, board):
    game, hand, board = find_game(game), parse_cards(hand), parse_cards(board)
    unseen = without(deck(game.jokers), hand + board)
    stub = tuple(card for card in unseen if card.suit in (2, 4) or card.rank in (4, 7, 14))
    gone = without(unseen, stub)
    options = advise_hand(game, hand, gone[len(hand) :], board, against=[gone[: len(hand)]]).options
    assert [option.score for option in options] == pytest.approx(sorted([o.score for o in options], reverse=True))
    for option in options:
        if len(option.discard) > 2 and option.keep != hand[: len(option.keep)]:
            continue  # one of each larger size is enough
        for way, finishes in zip(game.goal.ways, option.finishes, strict=True):
            draws = [way.read(option.keep + new, board) for new in combinations(stub, len(option.discard))]
            lines = Counter(reading.value.line for reading in draws)
            assert not any(outcome.error for outcome in finishes.outcomes)
            assert chances(finishes) == {line: Fraction(count, len(draws)) for line, count in lines.items()}
            if way.qualifier:
                assert finishes.qualifies.chance == Fraction(sum(r.qualifies for r in draws), len(draws))


def test_the_tables_count_every_dealt_hand():
    rungs = ladder(HIGH, 0)
    counts = Counter()
    dealt = Stub(deck()).finishes(rungs, Way("high", HIGH), (), (), 5)
    for value, count in zip(rungs.values, dealt.tolist(), strict=True):
        counts[value.category] += count
    assert len(rungs.values) == 7462
    assert list(counts.values()) == [1302540, 1098240, 123552, 54912, 10200, 5108, 3744, 624, 40]


def test_the_best_draw_comes_first():
    advice = advise_hand(find_game("deuce-to-seven"), parse_cards("7s 5d 4c 3h Kd"), against=[1])
    assert (len(advice.options), advice.options[0].discard) == (32, parse_cards("Kd"))
    assert chances(advice.options[0].finishes[0])["seven_low"] == Fraction(4, 47)


JACK_LOW, THE_JACK = parse_cards("Js 7d 4c 3s 2d"), parse_cards("Js")


def by_discard(advice):
    return {option.discard: option for option in advice.options}


@pytest.mark.parametrize(
    ("keeps", "pat", "broken"), [("8h 5d 3h 2s", (25, 43), (974, 1806)), ("8h 5d 3h", (763, 946), (27311, 39732))]
)
def test_a_jack_low_stands_pat_against_a_known_draw(keeps, pat, broken):
    advice = advise_hand(find_game("deuce-to-seven-triple-draw"), JACK_LOW, against=[parse_cards(keeps)])
    first, second = advice.options[:2]
    assert (first.discard, first.exact, first.score) == ((), True, pytest.approx(pat[0] / pat[1]))
    assert (second.discard, second.exact) == (THE_JACK, True)
    assert second.score == pytest.approx(broken[0] / broken[1], abs=0.0001)


@pytest.mark.parametrize(("drew", "best"), [(0, THE_JACK), (1, ()), (2, ())])
def test_at_the_table_a_jack_low_is_broken_only_against_a_pat_hand(deal, drew, best):
    hand = deal("deuce-to-seven-triple-draw", "", "Js 7d 4c 3s 2d").play("call check")
    hand.throw(2).throw(0).play("check check").throw(2).throw(0).play("check check").throw(drew)
    advice = advise(hand.round)
    assert (advice.options[0].discard, advice.exact, advice.measure) == (best, False, "Wins")
    assert advice == advise(hand.round)


def test_an_estimate_against_known_hands_is_within_its_error_of_the_count():
    game, keeps = find_game("deuce-to-seven"), parse_cards("8h 5d 3h")
    option = by_discard(advise_hand(game, JACK_LOW, against=[keeps]))[JACK_LOW[:2]]
    counted = equity(game, [JACK_LOW[2:], keeps], dead=JACK_LOW[:2], work=PATIENT)
    assert (option.exact, counted.exact) == (False, True)
    assert abs(option.score - counted.shares[0]) < option.error < 0.01


def test_shown_discards_tell_which_way_a_rival_is_going(deal):
    def share(thrown):
        hand = deal("open-discard", f"{thrown} 9h 9c 4s", "8h 7d 5c 3s 2d").play("check check").throw(2)
        return by_discard(advise(hand.round))[()].score

    # An eight low is nearly sure of its half only against a rival who has thrown low cards.
    assert share("2c 6d") == pytest.approx(0.5, abs=0.02)
    assert share("2c 6d") > share("Kc Qd") + 0.02


def test_hands_that_are_face_up_give_an_exact_answer(deal):
    hand = deal("face-up-draw", "Ks Kd 9c 7h 4s", "2h 5h 9h Qh 3c").play("check check draw")
    best = advise(hand.round).options[0]
    assert by_discard(advise(hand.round))[parse_cards("3c")].score == pytest.approx(8 / 42)
    assert best.discard == parse_cards("3c")


@pytest.mark.parametrize("game", [game for game in POT_GAMES if game.draws], ids=lambda game: game.id)
def test_a_full_table_that_draws_all_it_may_still_gets_advice(game):
    chance, options = Chance(game.id), {"mystery": True} if game.goal.points else {}
    round_ = game.start(
        {"stacks": [500_00] * game.seats[-1], "options": options}, Shuffler(deck(game.jokers), chance)
    )
    while turn := round_.turn:
        move = turn.moves[0]
        if move.kind == "draw":
            last = round_.sight(turn.seat), move.cards
            round_.apply(Action("draw", round_.table.seats[turn.seat].hand[: move.cards[-1]]))
        elif move.kind in ("fold", "check"):
            kinds = [each.kind for each in turn.moves]
            round_.apply(Action(next(kind for kind in ("call", "bet", "check") if kind in kinds)))
        else:
            round_.apply(act(round_, chance))
    assert all(0 <= option.score <= 1 for option in advise_seat(*last).options)


def test_an_earlier_draw_is_an_estimate_within_its_stated_error():
    game, hand = find_game("three-card-triple-draw"), parse_cards("As 2d Kc")
    advice = advise_hand(game, hand, draws_left=2)
    assert not advice.exact
    assert advice.accuracy.startswith("Estimated")
    assert advice.options[0].discard == parse_cards("Kc")
    best = advice.options[0].finishes[0].outcomes[0]
    # A three at once, or on the last draw after a pair or a card above seven.
    assert abs(best.chance - (Fraction(4, 49) + Fraction(29, 49) * Fraction(4, 48))) < best.error < 0.03


def test_oma_draw_is_exact_for_the_draw_half_only():
    advice = advise_hand(find_game("oma-draw"), parse_cards("As Ad 9c 6h 2d"), board=parse_cards("Kh Th 4h"))
    draw, omaha = advice.options[0].finishes
    assert not any(outcome.error for outcome in draw.outcomes)
    assert all(outcome.error for outcome in omaha.outcomes)


def test_advice_at_the_table_counts_the_cards_that_the_seat_has_seen_and_no_others(deal):
    hand = deal("open-discard", "Ah Qh Jc Jd 3s", "2h 5h 9h Kh 3c").play("check check draw:AhQh")
    [option] = [option for option in advise(hand.round).options if option.discard == parse_cards("3c")]
    assert chances(option.finishes[0])["flush"] == Fraction(7, 45)
    with pytest.raises(IllegalActionError):
        advise(hand.play("draw").round)


def test_chances_are_not_called_exact_once_seen_cards_are_shuffled_back_in(deal):
    hand = deal("five-card-triple-draw", "", "")
    hand.play("check check").throw(2).throw(2).play("check check").throw(1).throw(1).play("check check")
    options = advise(hand.round).options
    for option in options:
        errors = [outcome.error for outcome in option.finishes[0].outcomes]
        assert (any(errors), option.error < 0.05) == (bool(option.discard), True)


def test_last_one_standing_is_ranked_by_the_chance_to_improve(deal):
    hand = deal("last-one-standing", "Kc Qd Jh Ts 2c", "As Ad 9c 6h 2d").play("check " * 6)
    best = advise(hand.round).options[0]
    assert (best.discard, best.exact, best.score) == (parse_cards("2c"), True, pytest.approx(40 / 42))


@pytest.mark.parametrize(
    ("game", "given", "cause"),
    [("outhouse", {}, "no draw"), ("forty-two", {}, "hand needs 4"), ("fifty-two", {}, "board needs 2"),
     ("archie", {"draws_left": 2}, "one draw"), ("archie", {"dead": parse_cards("As")}, "twice"),
     ("archie", {"against": [6]}, "0 to 5 cards"), ("archie", {"against": [parse_cards("As")]}, "twice")],
)  # fmt: skip
def test_an_impossible_question_is_refused(game, given, cause):
    with pytest.raises(InputError, match=cause):
        advise_hand(find_game(game), parse_cards("As Ad 9c 6h 2d"), **given)
