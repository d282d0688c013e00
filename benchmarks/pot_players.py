"""Simple strategies against the computer players, in every pot game, heads-up and at a full table.

Run: python benchmarks/pot_players.py [--pots N] [--only STRATEGY]... [GAME ...]
It fails if one wins by two standard errors.
"""

import argparse
import statistics

from casino_trainer.core.chance import Chance
from casino_trainer.engine.game import Action
from casino_trainer.games import find_game
from casino_trainer.games.pot.catalogue import POT_GAMES
from casino_trainer.games.pot.opponents import at_random, computer
from casino_trainer.games.pot.self_play import play_deal
from casino_trainer.games.pot.session import Session
from casino_trainer.games.pot.strength import chances

MOST_REDEALS = 12  # after which a pot that still carries is shared out


def preferring(*kinds, otherwise=computer, all_in=False):
    """The first of these moves that is legal. Anything else, such as the draw, is played well."""

    def player(sight, turn, chance):
        for kind in kinds:
            for move in turn.moves:
                if move.kind == kind:
                    return Action(kind, (), move.amounts[-1 if all_in else 0])
        return otherwise(sight, turn, chance)

    return player


def blind(sight, turn, chance):
    """Stands pat wherever it may."""
    move = turn.moves[0]
    return Action("draw") if move.kind == "draw" and 0 in move.cards else at_random(sight, turn, chance)


def only_strong(sight, turn, chance):
    plays = ("raise", "bet", "call", "play") if max(chances(sight)) > 0.6 else ("check", "fold", "drop")
    return preferring(*plays)(sight, turn, chance)


STRATEGIES = {
    "bet first": preferring("bet"),  # and facing a bet, play as well as the computer
    "bet or call": preferring("bet", "call", "check", "play"),
    "bet or fold": preferring("bet", "check", "fold", "play"),
    "raise": preferring("raise", "bet", "call", "check", "play"),
    "all in": preferring("raise", "bet", "call", "check", "play", all_in=True),
    "check-raise": preferring("check", "raise", "call", "play"),
    "call": preferring("check", "call", "bet", "play"),
    "only strong": only_strong,
    "blind bet": preferring("bet", "call", "check", "play", otherwise=blind),
    "blind raise": preferring("raise", "bet", "call", "check", "play", otherwise=blind),
    "random": at_random,
}


def results(game, seats, strategy, pots):
    """What the first seat wins from each pot, played until nothing carries: dollars, or points above average."""
    found = []
    for number in range(pots):
        session, chance = Session(game, seats, Chance(f"{game.id} {seats} {number}")), Chance(number)
        session.button = number % seats
        while not session.deals or (session.carry and session.deals < MOST_REDEALS):
            play_deal(session, [strategy, *[computer] * (seats - 1)], chance)
        gains = session.points if game.goal.points else [net / 100 for net in session.net]
        found.append(gains[0] - statistics.fmean(gains))
    return found


def winnings(own, par):
    """The mean and one standard error.

    `par` is what a computer player made of the same cards. That averages zero, so as a control variate it
    takes out the luck that the two share, which would hide a small edge or fake one.
    """
    shared = statistics.linear_regression(par, own).slope
    gains = [ours - shared * theirs for ours, theirs in zip(own, par, strict=True)]
    return statistics.fmean(gains), statistics.stdev(gains) / len(gains) ** 0.5


def strategies_for(game):
    """Those that differ in this game from each other, and from the computer's own play."""
    if game.goal.points:
        return ("blind bet", "random")
    return tuple(name for name in STRATEGIES if name != "all in" or game.structure != "fixed")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("games", nargs="*")
    parser.add_argument("--pots", type=int, default=600, help="heads-up; a full table plays half as many")
    parser.add_argument("--only", action="append", choices=STRATEGIES, help="a strategy to try; all, unless given")
    given, beaten = parser.parse_args(), 0
    print("The two strategies that do best, in dollars a pot (± two standard errors)")
    for game in list(map(find_game, given.games)) or POT_GAMES:
        for seats, pots in ((2, given.pots), (game.seats[-1], given.pots // 2)):
            names = [name for name in strategies_for(game) if name in (given.only or STRATEGIES)]
            par = results(game, seats, computer, pots)
            won = {name: winnings(results(game, seats, STRATEGIES[name], pots), par) for name in names}
            winners = [name for name, (mean, error) in won.items() if mean > 2 * error]
            best = sorted(won.items(), key=lambda item: -item[1][0])[:2]
            cells = "".join(f"{name:>13} {mean:+6.2f} ± {2 * error:4.2f}" for name, (mean, error) in best)
            print(f"{game.id:27}{seats}{cells}", *(f"  BEATEN by {name}" for name in winners), flush=True)
            beaten += len(winners)
    raise SystemExit(f"{beaten} simple strategies win." if beaten else 0)


if __name__ == "__main__":
    main()
