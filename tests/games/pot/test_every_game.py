"""What must hold in every game, at every size of table, under any house options."""

import json
import re

import pytest

from casino_trainer.core.cards import deck, parse_cards
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action, Transcript, replay
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import all_games, find_game
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.games.pot.opponents import act, at_random, computer
from casino_trainer.games.pot.pot_json import line_of
from casino_trainer.games.pot.self_play import play_deal, simulate
from casino_trainer.games.pot.session import Session
from casino_trainer.shuffler import Shuffler

every_game = pytest.mark.parametrize("game", POT_GAMES, ids=lambda game: game.id)
SOME_CARDS_UP = ("pick-em", "open-draw", "draw-and-roll", "dog-leg", "face-up-draw", "last-one-standing")
CARD = re.compile("(?:10|[2-9JQKA])[♣♦♥♠]|Joker")


def any_round(game, seats, chance):
    options = {o.name: chance.choice([value for value, _ in o.choices] or [False, True]) for o in game.options}
    stakes = {**game.stakes(seats, Rules(), chance, options), "redeals": chance.below(5)}
    if not game.goal.points:
        stakes["carry"] = 3_00 * chance.below(2)
        stakes["stacks"] = [1_00 * (1 + chance.below(9)) if chance.one_in(4) else s for s in stakes["stacks"]]
    return game.start(stakes, Shuffler(deck(game.jokers), chance), Rules())


def as_a_screen_would(round_, chance):
    """Any action, chosen from the turn and the seat's view alone. Folds are rare and draws large, to go deep."""
    turn = round_.turn
    move = chance.weighted(turn.moves, [0.15 if move.kind == "fold" else 1 for move in turn.moves])
    count = max(chance.choice(move.cards), chance.choice(move.cards))
    cards = chance.sample(round_.view(turn.seat).seats[turn.seat].cards, count) if count else ()
    return Action(move.kind, tuple(cards), chance.choice(move.amounts[:9]) if len(move.amounts) > 1 else 0)


def secrets(round_, viewer):
    """Cards in play that the rules hide from the viewer."""
    table = round_.table
    hands = [card for seat in table.seats if seat.number != viewer for card in seat.hand]
    piles = [card for pile in table.piles.values() for card in pile]
    thrown = [card for thrown in table.tray for card in thrown.cards if card not in thrown.seen_by(viewer)]
    return {*hands, *piles, *table.board, *table.ghost, *thrown} - table.up


def check_view(round_, viewer):
    view, hidden = round_.view(viewer), secrets(round_, viewer)
    # The last two-card hands are a record of what all have seen, and the cards themselves may be dealt again.
    asides = [seat.aside for seat in view.seats if seat.aside and seat.aside.label != "Last two"]
    assert not hidden & {card for part in (*view.seats, *view.zones, *asides) for card in part.cards}
    assert all(len(seat.cards) <= 7 for seat in view.seats)
    if viewer is not None:
        assert not hidden & set(round_.sight(viewer).known)
    money = [spot.amount for spot in (*view.pots, *(spot for seat in view.seats for spot in seat.spots))]
    stakes = round_.table.stakes
    if round_.turn and round_.game.id not in SOME_CARDS_UP and not round_.game.goal.points:
        assert not any(any(seat.cards) for number, seat in enumerate(view.seats) if number != viewer)
    if round_.turn:
        assert sum(money) + sum(seat.stack or 0 for seat in view.seats) == sum(stakes.stacks) + stakes.carry


@every_game
def test_any_round_ends_conserves_chips_and_cards_leaks_nothing_and_replays(game):
    chance = Chance(game.id)
    for seats in [*game.seats, *game.seats]:
        round_ = any_round(game, seats, chance)
        table, sensible, seen = round_.table, chance.one_in(4), []
        while turn := round_.turn:
            assert len(table.actions) < 1000
            keys = [move.key for move in turn.moves]
            assert len(set(keys)) == len(keys)
            assert all(len(key) == 1 and key not in "HN " for key in keys)
            viewer = chance.choice([None, *range(seats)])
            check_view(round_, viewer)
            seen.append((viewer, round_.view(viewer)))
            steps, shuffles = len(round_.story), len(round_.reshuffles)
            round_.apply(act(round_, chance) if sensible else as_a_screen_would(round_, chance))
            if shuffles == len(round_.reshuffles):
                told = parse_cards(" ".join(CARD.findall(" ".join(round_.story[steps:]))))
                assert not secrets(round_, None) & set(told)
            for thrown in table.tray:
                assert thrown.seat is None or not set(thrown.cards) & set(table.seats[thrown.seat].hand)
        check_view(round_, None)
        assert sum(round_.net()) + round_.carry == table.stakes.carry
        assert game.goal.match or min(seat.stack for seat in table.seats) >= 0
        table.shuffler.count_down(
            [*(card for seat in table.seats for card in seat.hand), *table.board, *table.ghost]
        )

        stored = Transcript.from_data(json.loads(json.dumps(round_.transcript().to_data())))
        again = replay(game, stored, Rules())
        assert (again.net(), again.acts, again.view()) == (round_.net(), round_.acts, round_.view())
        if seen:
            viewer, view = seen[place := chance.below(len(seen))]
            assert replay(game, stored.up_to(place), Rules()).view(viewer) == view
        for result in filter(None, [round_.showdown, *table.sides]):
            answer, first = game.settle_line(line_of(game, result.contest)), result.contest.first
            assert (answer["won"], answer["carry"]) == ([*result.won[first:], *result.won[:first]], result.carry)


@pytest.mark.parametrize("game", [game for game in POT_GAMES if game.draws], ids=lambda game: game.id)
def test_nobody_gets_their_own_discard_back_on_the_same_draw(game):
    chance = Chance(game.id)
    for _ in range(4):
        round_ = game.start({"stacks": [500_00] * game.seats[-1]}, Shuffler(deck(game.jokers), chance))
        table, waiting = round_.table, {}
        while turn := round_.turn:
            seat, move = table.seats[turn.seat], turn.moves[-1]
            if move.kind == "draw":
                waiting[seat] = (seat.draws, thrown := seat.hand[: move.cards[-1]])
                round_.apply(Action("draw", thrown))
            else:
                round_.apply(Action("call") if round_.to_call else as_a_screen_would(round_, chance))
            for drawer, (draws, thrown) in list(waiting.items()):
                if drawer.draws > draws:
                    assert not set(thrown) & set(drawer.hand)
                    del waiting[drawer]


@every_game
def test_a_computer_player_beats_random_play(game):
    chance = Chance(7)
    session = Session(game, 3, chance)
    for _ in range(300):
        play_deal(session, [computer, at_random, at_random], chance)
    assert session.points[0] > 180 if game.goal.points else session.net[0] > 100_00


def test_standing_pat_and_betting_blind_does_not_take_a_big_pot_from_a_full_table():
    game, chance, unshown = find_game("five-card-triple-draw"), Chance(1), 0
    for _ in range(40):
        round_ = Session(game, 8, chance).deal()
        while turn := round_.turn:
            kind = next((m.kind for m in turn.moves if m.kind in ("bet", "call", "draw")), "check")
            round_.apply(act(round_, chance) if turn.seat else Action(kind))
        unshown += not round_.showdown.readings
    assert unshown <= 4


@every_game
def test_a_simulation_sums_to_zero_and_repeats_for_a_seed(game):
    runs = [simulate(game, 12, None, Chance(3), lambda share: None) for _ in range(2)]
    assert runs[0] == runs[1]
    assert sum(runs[0][0]) + runs[0][1] == 0


def test_all_41_games_are_registered_with_rules_cards_of_their_own():
    games = [game for game in all_games() if game.kind == "pot"]
    assert len({game.id for game in games}) == len({tuple(game.rules_card()) for game in games}) == 41
