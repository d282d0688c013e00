"""What dealers get wrong in baccarat: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping

from casino_trainer.core.cards import TEN, Cards
from casino_trainer.core.money import EVEN, LOSE, PUSH
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Position, Reading
from casino_trainer.games.baccarat.coup import (
    BANKER,
    BANKER_7,
    BANKER_WINS,
    LEAST_MARGIN,
    NATURAL_TIE,
    NATURAL_WIN,
    NEITHER,
    NO_DRAGON,
    NO_PAIR,
    PAIR,
    PLAYER,
    PLAYER_8,
    SIDES,
    TIE,
    CoupTotals,
)

# Player's cards, then Banker's. Those that a pattern leaves out are drawn at random until the topic comes up.
TRAPS: Mapping[str, tuple[str, ...]] = {
    "dragon_by_margin": ("",),
    "dragon_on_a_natural": ("",),
    "dragon_on_a_natural_tie": ("8? K? | 5? 3?", "4? 5? | 9? Q?", "9? 9? | A? 7?"),
    "dragon_win_too_narrow": ("",),
    "pair": ("",),
    "tens_that_are_no_pair": ("",),
    "tie": ("",),
    BANKER_7: ("",),
    PLAYER_8: ("",),
    "banker_commission": ("",),
    "banker_wins": ("",),
    "player_wins": ("",),
}


def topic(game: GameRules, position: Position) -> str:
    reading, bets = game.read(position), position.bets
    dragons = {reading[f"{side}_dragon"] for side in SIDES if f"{side}_dragon" in bets}
    paired = [position.shared[side] for side in SIDES if f"{side}_pair" in bets]
    topics = (
        (reading["three_cards"] != NEITHER, reading["three_cards"]),
        (any(reading[f"{side}_pair"] == PAIR for side in SIDES if f"{side}_pair" in bets), "pair"),
        (NATURAL_TIE in dragons, "dragon_on_a_natural_tie"),
        (any(line.startswith("win_by") for line in dragons), "dragon_by_margin"),
        (reading["hand"] == TIE, "tie"),
        (any(map(_looks_paired, paired)), "tens_that_are_no_pair"),
        (NATURAL_WIN in dragons, "dragon_on_a_natural"),
        (reading["hand"].replace("wins", "dragon") in bets, "dragon_win_too_narrow"),
        (reading["hand"] == BANKER_WINS and BANKER in bets, "banker_commission"),
    )
    return next((topic for fits, topic in topics if fits), reading["hand"])


def misreadings(game: GameRules, position: Position, table: PayTable) -> Iterator[Misreading]:
    reading = game.read(position)
    slips = (*_main_bets(game, reading, table), *_side_bets(position, reading), *_totals(position, reading))
    return game.worth_naming(position, table, slips)


def _main_bets(game: GameRules, reading: Reading, table: PayTable) -> Iterator[Misreading]:
    commission = game.commission(BANKER, table)
    if reading["hand"] == TIE:
        text = "A tie pushes the Player and Banker bets."
        yield Misreading("tie_taken", text, reading, dict.fromkeys(SIDES, LOSE))
    elif reading["hand"] != BANKER_WINS:
        text = "Commission comes out of a Banker win, and out of no other."
        yield Misreading("commission_on_wrong_bet", text, reading, {PLAYER: EVEN - commission})
    elif reading["three_cards"] == BANKER_7 and table.rules["three_card_7_pushes"]:
        text = "At this table a Banker win with a three-card 7 pushes the Banker bet. Player still loses."
        for odds in ({BANKER: EVEN}, {PLAYER: PUSH}):
            yield Misreading("three_card_7_mishandled", text, reading, odds)
    else:
        if commission:
            text = "A Banker win is paid less the commission: a tenth of the win, halved."
            yield Misreading("commission_missed", text, reading, {BANKER: table.odds("main", BANKER)})
        if reading["three_cards"] == BANKER_7:
            text = "A three-card 7 pushes the Banker bet only at a table with no commission."
            yield Misreading("three_card_7_mishandled", text, reading, {BANKER: PUSH})


def _side_bets(position: Position, reading: Reading) -> Iterator[Misreading]:
    totals = CoupTotals.of(position.shared[PLAYER], position.shared[BANKER])
    for side, margin in ((PLAYER, totals.player - totals.banker), (BANKER, totals.banker - totals.player)):
        pair, dragon, name = f"{side}_pair", f"{side}_dragon", side.capitalize()
        if reading[pair] == PAIR:
            yield Misreading("pair_missed", f"{name}'s first two cards are a pair.", {**reading, pair: NO_PAIR})
        elif _looks_paired(position.shared[side]):
            text = "A pair is two cards of one rank. Two that both count nothing are not enough."
            yield Misreading("pair_imagined", text, {**reading, pair: PAIR})
        if reading[dragon] == NATURAL_WIN:
            line = f"win_by_{margin}" if margin >= LEAST_MARGIN else NO_DRAGON
            text = "A natural wins the Dragon Bonus on its own line, whatever the margin."
            yield Misreading("dragon_natural_missed", text, {**reading, dragon: line})
        elif reading[dragon] == NATURAL_TIE:
            text = "Two equal naturals push the Dragon Bonus."
            yield Misreading("dragon_natural_missed", text, {**reading, dragon: NO_DRAGON})
        elif 0 <= margin < LEAST_MARGIN:
            text = f"Without a natural, the Dragon Bonus needs a win by {LEAST_MARGIN} or more."
            yield Misreading("dragon_too_narrow", text, {**reading, dragon: NATURAL_WIN if margin else NATURAL_TIE})


def _totals(position: Position, reading: Reading) -> Iterator[Misreading]:
    player, banker = position.shared[PLAYER], position.shared[BANKER]
    right = CoupTotals.of(player, banker)
    text = f"Count every card, and keep the last digit: Player has {right.player} and Banker {right.banker}."
    for seen in (CoupTotals.of(player[:2], banker), CoupTotals.of(player, banker[:2])):
        yield Misreading("total_misread", text, {**reading, **seen.facts()})


def _looks_paired(cards: Cards) -> bool:
    return cards[0].rank != cards[1].rank and all(TEN <= card.rank <= TEN + 3 for card in cards[:2])
