"""The rounds on which the side bets' quizzes are asked. They need no particular pay table to be in force."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from casino_trainer.core.chance import Chance
from casino_trainer.engine import paytable
from casino_trainer.engine.game import Json, Transcript, replay
from casino_trainer.engine.house import rigging
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import find_house_game

_TRIES = 200


def dealt_for(
    rules: Rules, chance: Chance, section: str, seats: Sequence[int], fits: Callable[[HouseRound], bool]
) -> Json:
    """A quiz's detail: a round with one of the side bet's rare hands at some seat, and its pay table.

    That is the table in force, or else a built-in one of the same game that has this section.
    """
    game = find_house_game(rules.pays.game)
    built_in = [table for table in paytable.built_in(game.pay_form) if section in table.sections]
    bet = next(bet for bet in game.side_bets if any(wager.name == section for wager in bet.wagers))
    for attempt in range(_TRIES):
        # A table of the user's own may have no line that gives what is wanted.
        own = section in rules.pays.sections and (attempt < _TRIES // 8 or not built_in)
        here = replace(rules, paytable=rules.pays if own else chance.choice(built_in))
        count, topic = chance.choice(seats), chance.choice(list(bet.traps))
        stakes = game.stakes(count, here, chance)
        round_ = rigging.deal_topic(game, stakes, here, chance, game.rule_of_thumb, chance.below(count), topic)
        if fits(round_):
            break
    return {"paytable": here.pays.to_data(), "round": round_.transcript().to_data()}


def round_in(detail: Json, rules: Rules) -> HouseRound:
    game = find_house_game(rules.pays.game)
    table = paytable.from_data(detail["paytable"], game.pay_form)
    return replay(game, Transcript.from_data(detail["round"]), replace(rules, paytable=table))
