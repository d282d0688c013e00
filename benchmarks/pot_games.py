"""The pot engine beside pokerkit, the speed of draw advice and equity, and computer players against random play.

Run: python benchmarks/pot_games.py [--hands N] [--deals N]. Times are CPU time.
"""

import argparse
import statistics
import warnings
from time import process_time

from pokerkit import Automation, FixedLimitDeuceToSevenLowballTripleDraw

from casino_trainer.core.cards import deck
from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action
from casino_trainer.games import find_game
from casino_trainer.games.pot.advice import advise_hand, prepare
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.games.pot.equity import equity
from casino_trainer.games.pot.opponents import at_random, computer
from casino_trainer.games.pot.self_play import play_deal
from casino_trainer.games.pot.session import Session
from casino_trainer.shuffler import Shuffler

STACK = 200


# The script for both engines: the first player in each round bets or raises, the rest call, and on the three
# draws everyone throws their first two cards, then one, then one. Every hand is shuffled and shown down.
def our_hands(seats, hands):
    game, chance = find_game("deuce-to-seven-triple-draw"), Chance(1)
    stakes, actions = {"stacks": [STACK * 100] * seats}, 0
    for _ in range(hands):
        round_ = game.start(stakes, Shuffler(deck(), chance))
        opened = False
        while turn := round_.turn:
            if turn.moves[0].kind == "draw":
                seat, opened = round_.table.seats[turn.seat], False
                round_.apply(Action("draw", seat.hand[: 1 if seat.draws else 2]))
            else:
                round_.apply(Action("call" if opened else turn.moves[-1].kind))
                opened = True
            actions += 1
        assert sum(round_.net()) == 0
    return actions


def pokerkit_hands(seats, hands):
    game = FixedLimitDeuceToSevenLowballTripleDraw(tuple(Automation), True, 0, (1, 2), 2, 4)
    actions = 0
    for _ in range(hands):
        state = game(STACK, seats)
        opened = False
        while state.status:
            if (seat := state.stand_patter_or_discarder_index) is not None:
                state.stand_pat_or_discard(state.hole_cards[seat][: 2 if state.street_index == 1 else 1])
                opened = False
            elif opened:
                state.check_or_call()
            else:
                state.complete_bet_or_raise_to()
                opened = True
            actions += 1
        assert sum(state.payoffs) == 0
    return actions


def timed(work, *arguments, **options):
    start = process_time()
    result = work(*arguments, **options)
    return process_time() - start, result


def engines(hands):
    print("2-7 triple draw, hands a second (the best of three turns each)")
    for seats in (2, 6):
        runs = [(timed(our_hands, seats, hands), timed(pokerkit_hands, seats, hands)) for _ in range(3)]
        (ours, our_actions), (theirs, their_actions) = map(min, zip(*runs, strict=True))
        assert our_actions == their_actions
        print(f"  {seats} seats: {hands / ours:,.0f}, pokerkit {hands / theirs:,.0f}: {theirs / ours:.1f} times")


def advice():
    chance, slowest, setup = Chance(2), {}, {}
    for game in POT_GAMES:
        if game.draws:
            setup[game.id] = timed(prepare, game)[0]
            size, times = game.hand_size, []
            for _ in range(10):
                cards = tuple(chance.sample(deck(game.jokers), size + min(game.board_size, 3)))
                times.append(timed(advise_hand, game, cards[:size], board=cards[size:])[0])
            slowest[game.id] = max(times)
    worst = max(slowest, key=slowest.get)
    print("Advice on a last draw, the slowest of ten hands in each game")
    print(
        f"  median game {statistics.median(slowest.values()) * 1000:.0f} ms, {worst} {slowest[worst] * 1000:.0f} ms"
    )
    print(f"  building a game's tables, once: at most {max(setup.values()) * 1000:.0f} ms")
    first = timed(advise_hand, find_game("deuce-to-seven-triple-draw"), deck()[::11], draws_left=3)[0]
    print(f"  estimating the first of three draws: {first * 1000:.0f} ms")


def shares():
    chance, times = Chance(4), []
    for game in POT_GAMES:
        for seats, unknown in ((2, 0), (2, 1), (2, 2), (3, 1), (6, 0), (2, game.hand_size)):
            cards = chance.shuffled(deck(game.jokers))
            hands = [tuple(cards.pop() for _ in range(game.hand_size - unknown)) for _ in range(seats)]
            times.append((timed(equity, game, hands)[0], game.id))
    slowest, worst = max(times)
    print("Equity of two to six hands, with up to all their cards unknown")
    print(f"  median {statistics.median(time for time, _ in times) * 1000:.0f} ms, {worst} {slowest * 1000:.0f} ms")


def players(deals):
    print(f"A computer player against two random ones, over {deals:,} simulated deals (± two standard errors)")
    for game in POT_GAMES:
        chance = Chance(3)
        session, gains, before = Session(game, 3, chance), [], 0
        for _ in range(deals):
            play_deal(session, [computer, at_random, at_random], chance)
            now = session.points[0] if game.goal.points else session.net[0] / 100
            gains.append(now - before)
            before = now
        error = 2 * statistics.stdev(gains) / deals**0.5
        unit = "points a deal, where a third is par" if game.goal.points else "dollars a deal"
        print(f"  {game.id:28} {statistics.mean(gains):+7.2f} ± {error:.2f} {unit}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--hands", type=int, default=300)
    parser.add_argument("--deals", type=int, default=1000)
    given = parser.parse_args()
    warnings.simplefilter("ignore")  # pokerkit warns when it reshuffles
    engines(given.hands)
    advice()
    shares()
    players(given.deals)
