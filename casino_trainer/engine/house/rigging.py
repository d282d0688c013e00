"""Rare hands and traps, dealt on purpose in rounds that are legal and sensibly played."""

from collections import defaultdict
from collections.abc import Callable
from itertools import product

from casino_trainer.core.cards import Cards
from casino_trainer.core.chance import Chance
from casino_trainer.engine.acts import DealCards, ServeDraw
from casino_trainer.engine.game import Action, Json
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import Placed, Position
from casino_trainer.shuffler import Place

Policy = Callable[[Position], Action]

_TRIES, _TRIES_A_BETTOR = 2000, 20


def deal(game: HouseGame, stakes: Json, rules: Rules, chance: Chance, policy: Policy) -> HouseRound:
    """A fair round, played to its end."""
    return play_to_end(game.start(stakes, game.shuffler(rules, chance), rules), policy)


def deal_topic(
    game: HouseGame, stakes: Json, rules: Rules, chance: Chance, policy: Policy, seat: int, topic: str
) -> HouseRound:
    """A round, played to its end, in which `seat` finishes with a position on `topic`.

    If the topic is about a bet that the seat has not made, the seat makes that bet too. If this table or
    these bets cannot give the topic, the round is a fair one.
    """
    if rigged := game.rigged(stakes, rules, chance, seat, topic):
        return rigged
    bets = stakes["bets"][seat]
    patterns = game.traps_at(rules.pays).get(topic, ())
    # A side bet that has topics of its own may hide this one, and is then not made.
    outranking = {bet.name for bet in game.side_bets if bet.traps.keys() - game.traps and topic not in bet.traps}
    for attempt in range(_TRIES if patterns else 0):
        if not game.base and attempt % _TRIES_A_BETTOR == _TRIES_A_BETTOR - 1:
            # Where every bet is a choice, the topic may need a player who chose differently.
            bets = game.stakes(1, rules, chance)["bets"][0]
        size = bets.get(game.base) or max(bets.values())
        sides = (wager for wager in game.wagers_at(rules.pays) if wager.placed is Placed.SIDE)
        extra = {wager.name: wager.price or size for wager in sides if wager.name not in bets}
        alone = {**stakes, "bets": [{**bets, **extra}]}
        pattern = chance.choice(patterns)
        if (reserved := game.cards_for(pattern.removeprefix("!"), rules, chance)) is None:
            continue
        # A hand that sensible play never reaches is reached by a player who stays in on a hunch.
        hunch = pattern.startswith("!") or attempt >= _TRIES // 4
        player = _staying(game, chance) if hunch else game.rule_of_thumb
        trial = play_to_end(game.start(alone, game.shuffler(rules, chance, reserved=reserved), rules), player)
        final = trial.position(0)
        if final.folded and "fold" not in topic:
            continue
        for dropped, added in product((set(), outranking), (set(), *({bet} for bet in extra), set(extra))):
            left_out = dropped | (extra.keys() - added)
            kept = {bet: amount for bet, amount in final.bets.items() if bet not in left_out}
            if game.topic(final._replace(bets=kept)) == topic:
                own = {bet: amount for bet, amount in (bets | extra).items() if bet not in left_out}
                stakes = {**stakes, "bets": [*stakes["bets"][:seat], own, *stakes["bets"][seat + 1 :]]}
                shuffler = game.shuffler(rules, chance, reserved=_cards_by_place(trial, seat))
                return play_to_end(game.start(stakes, shuffler, rules), policy, {seat: trial.actions})
        if game.base and game.topic(final) == topic:
            break
    return deal(game, stakes, rules, chance, policy)


def play_to_end(round_: HouseRound, policy: Policy, scripts: dict[int, list[Action]] | None = None) -> HouseRound:
    """A seat that has a script plays that in place of the policy."""
    while turn := round_.turn:
        script = scripts and scripts.get(turn.seat)
        round_.apply(script.pop(0) if script else policy(round_.position(turn.seat)))
    return round_


def _cards_by_place(trial: HouseRound, seat: int) -> dict[Place, Cards]:
    """The cards of a one-seat round, with that seat's moved to `seat`."""
    cards: defaultdict[Place, Cards] = defaultdict(tuple)
    for act in trial.acts:
        if isinstance(act, DealCards | ServeDraw):
            cards[act.place or seat] += act.cards
    return cards


def _staying(game: HouseGame, chance: Chance) -> Policy:
    return lambda position: game.plainly(position, chance.choice(game.moves(position)))
