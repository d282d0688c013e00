"""Rare hands and traps, dealt on purpose in rounds that are legal and sensibly played.

A pattern is `hand | board | dealer`, and a part that is short is filled at random. Each card is `Jo`, or a rank
as `patterns` spells it and a suit: `s h d c` for different suits, whichever they are, or `?` for any.
"""

from collections.abc import Callable

from casino_trainer.core.cards import Card, Cards, deck
from casino_trainer.core.chance import Chance
from casino_trainer.engine.card_patterns import PatternDeck
from casino_trainer.engine.game import Action, Json
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import Placed, Position
from casino_trainer.shuffler import Place, Shuffler

Policy = Callable[[Position], Action]

_TRIES = 2000


def deal(game: HouseGame, stakes: Json, rules: Rules, chance: Chance, policy: Policy) -> HouseRound:
    """A fair round, played to its end."""
    return _play(game.start(stakes, Shuffler(deck(game.jokers), chance), rules), policy, {})


def deal_topic(
    game: HouseGame, stakes: Json, rules: Rules, chance: Chance, policy: Policy, seat: int, topic: str
) -> HouseRound:
    """A round, played to its end, in which `seat` finishes with a position on `topic`.

    If the topic is about a side bet that the seat has not made, the seat makes its side bets too.
    """
    bets = stakes["bets"][seat]
    side_bets = {w.name: bets[game.base] for w in game.wagers if w.placed is Placed.SIDE and w.name not in bets}
    alone = {"bets": [{**bets, **side_bets}]}
    for attempt in range(_TRIES):
        pattern = chance.choice(game.traps[topic])
        reserved = _fill(game, pattern.removeprefix("!"), chance)
        if reserved is None:
            continue
        # A hand that sensible play never reaches is reached by a player who stays in on a hunch.
        hunch = pattern.startswith("!") or attempt >= _TRIES // 4
        player = _staying(game, chance) if hunch else game.rule_of_thumb
        trial = _play(game.start(alone, Shuffler(deck(game.jokers), chance, reserved=reserved), rules), player, {})
        final = trial.position(0)
        if game.topic(final) == topic and (not final.folded or "fold" in topic):
            own_bets = {bet: amount for bet, amount in final.bets.items() if bet not in side_bets}
            if game.topic(final._replace(bets=own_bets)) != topic:
                stakes = {**stakes, "bets": [*stakes["bets"][:seat], *alone["bets"], *stakes["bets"][seat + 1 :]]}
            dealt = trial.shuffler.dealt
            drawn = dealt[game.hand_size + game.dealer_size + game.board_size :]
            cards: dict[Place, Cards] = {"dealer": final.dealer, "board": final.board}
            cards[seat] = (*dealt[: game.hand_size], *drawn)
            round_ = game.start(stakes, Shuffler(deck(game.jokers), chance, reserved=cards), rules)
            return _play(round_, policy, {seat: trial.actions})
    raise LookupError(f"{game.id} has no pattern that gives {topic}")


def _play(round_: HouseRound, policy: Policy, scripts: dict[int, list[Action]]) -> HouseRound:
    while turn := round_.turn:
        script = scripts.get(turn.seat)
        round_.apply(script.pop(0) if script else policy(round_.position(turn.seat)))
    return round_


def _staying(game: HouseGame, chance: Chance) -> Policy:
    return lambda position: Action(chance.choice(game.moves(position)).kind)


def _fill(game: HouseGame, pattern: str, chance: Chance) -> dict[Place, Cards] | None:
    """Cards for each place, or None if the random choices collide."""
    stub, suits = PatternDeck(game.jokers, chance), dict(zip("shdc", chance.shuffled(range(4)), strict=True))
    parts: list[list[Card]] = []
    for part in (*pattern.split("|"), "", "")[:3]:
        parts.append([])
        for token in part.replace("Jo", "#?").split():
            if (card := stub.take(token[0], suits.get(token[1]))) is None:
                return None
            parts[-1].append(card)
    sizes = zip(parts, (game.hand_size, game.board_size, game.dealer_size), strict=True)
    filled = [tuple(chance.shuffled([*cards, *stub.any(size - len(cards))])) for cards, size in sizes]
    hand, board, dealer = filled
    if any(len(move.cards) > 1 for move in game.moves(Position(hand, {game.base: 1}))):
        # In a draw game, start some cards short of the hand, so that the player draws into it.
        short = chance.below(3)
        start = chance.shuffled([*hand[short:], *stub.any(short)])
        hand = (*start, *hand[:short])
    return {0: hand, "board": board, "dealer": dealer}
