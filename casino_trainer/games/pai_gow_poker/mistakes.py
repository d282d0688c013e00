"""What dealers get wrong in Pai Gow Poker: the traps to deal on purpose, and how each is misread."""

from collections.abc import Iterator, Mapping
from fractions import Fraction

from casino_trainer.core.cards import ACE, JOKER, Cards
from casino_trainer.core.money import EVEN, LOSE
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import Misreading, Position, Reading
from casino_trainer.games.pai_gow_poker.fortune import FORTUNE
from casino_trainer.games.pai_gow_poker.fortune_lines import LINES
from casino_trainer.games.pai_gow_poker.hands import RUNS, front_in_words, rank_hand, ranks_in
from casino_trainer.games.pai_gow_poker.house_way import way_for
from casino_trainer.games.pai_gow_poker.showdown import BOTH, COPY, FOUL, MAIN, SIDES, BothHands, Comparison
from casino_trainer.games.poker.dealer_hand import HIGHER, LOWER, close
from casino_trainer.games.poker.hands import mistaken_hands
from casino_trainer.games.poker.ranking.high import Category, HighHand, by_sets

FOUL_HAND = "foul_hand"
_BY_HANDS_WON = ("loses_both", "wins_one", "wins_both")
_ENVIED = frozenset(f"{FORTUNE.name}_{line}" for line in LINES[: LINES.index("four_of_a_kind") + 1])

# The player's cards, then the dealer's. The rest are drawn at random until the topic comes up.
TRAPS: Mapping[str, tuple[str, ...]] = {
    **FORTUNE.traps,
    "wins_both": ("x? x? y? y? A?", "K? K? A? Q?"),
    "wins_one": ("", "A? A? || x? x? K?"),
    "loses_both": ("|| x? x? y? y? A?", "|| Q? Q? A? K?"),
    "copy_makes_a_push": ("9? 9? A? Q? || a? a? A? Q?", "T? T? K? J? || a? a? K? J?", "K? K? a? a? || J? J? a? a?"),
    "copy_makes_a_loss": ("a? a? A? Q? || 9? 9? A? Q?", "a? a? K? J? || T? T? K? J?", "Q? Q? a? a? || A? A? a? a?"),
    "back_is_a_copy": ("4? 5? 6? 7? 8? K? || 4? 5? 6? 7? 8? Q?", "9? 9? a? b? c? A? J? || 9? 9? a? b? c? K? Q?"),
    "kicker_decides": ("x? x? || x? x?", "A? K? || A? K?"),
    "ace_to_five_straight": ("A? 2? 3? 4? 5? || m? n? o? p? q?", "m? n? o? p? q? || A? 2? 3? 4? 5?"),
    "joker_is_an_ace": ("Jo x? x?", "Jo A?", "Jo x? x? y? y?"),
    "joker_completes_the_back": ("m? n? Jo p? q?", "?s ?s ?s ?s Jo", "As ?s ?s ?s Jo || Ah Qh ?h ?h ?h"),
    FOUL_HAND: ("x? x? y? y?", "A? K?", "x? x? A?"),
}


def topic(game: GameRules, position: Position) -> str:
    showdown, fortune = BothHands.at(position), FORTUNE.topic(position)
    won = [contest.result for contest in showdown.contests.values()].count(HIGHER)
    runs = all(hand.category in RUNS for hand in showdown.back)
    wheel = any(_is_ace_to_five(hand.back) for hand in (showdown.player, showdown.dealer))
    joker = JOKER in position.hand
    completes = JOKER in showdown.player.back and showdown.back.player != by_sets(ranks_in(showdown.player.back))
    topics = (
        (fortune in _ENVIED, fortune),
        (showdown.player.is_foul, FOUL_HAND),
        (showdown.back.result == COPY, "back_is_a_copy"),
        (showdown.front.result == COPY, "copy_makes_a_push" if won else "copy_makes_a_loss"),
        (runs and wheel, "ace_to_five_straight"),
        (fortune and not completes, fortune),
        (completes, "joker_completes_the_back"),
        (joker, "joker_is_an_ace"),
        (close(*showdown.back), "kicker_decides"),
    )
    return next((topic for fits, topic in topics if fits), _BY_HANDS_WON[won])


def misreadings(game: GameRules, position: Position, table: PayTable) -> Iterator[Misreading]:
    showdown = BothHands.at(position)
    reading = {**showdown.facts(), **FORTUNE.read(position)}
    if showdown.player.is_foul:
        text = f"This is {showdown}. It loses the Main bet, whatever the dealer holds."
        slips = [Misreading("foul_missed", text, {**reading, "hand": showdown.back.player.line})]
    else:
        wheel_second = way_for(position).wheel_second
        slips = [
            *_comparing(showdown, reading),
            *_backs(showdown, reading, wheel_second),
            *_ruling(showdown, reading, game.commission(MAIN, table)),
        ]
    return game.worth_naming(position, table, [*slips, *_commission(game, position, reading, table)])


def _comparing(showdown: BothHands, reading: Reading) -> Iterator[Misreading]:
    for side, contest in showdown.contests.items():
        if contest.result == COPY:
            text = f"The {side}s match rank for rank, and suits never count. That is a copy, which the dealer wins."
            yield from (Misreading("copy_missed", text, {**reading, side: said}) for said in (HIGHER, LOWER))
        elif close(*contest):
            higher, wrong = ("player", LOWER) if contest.result == HIGHER else ("dealer", HIGHER)
            text = f"The {side}s are no copy. The next card down parts them, and the {higher}'s is higher."
            yield from (Misreading("kicker_missed", text, {**reading, side: said}) for said in (COPY, wrong))
    if JOKER in showdown.player.front and (front := showdown.front.player).category is Category.HIGH_CARD:
        seen = Comparison(HighHand(Category.PAIR, front.ranks[1:]), showdown.front.dealer)
        text = f"In front the joker is always an ace, so this is {front_in_words(front)}, and no pair."
        yield Misreading("joker_fully_wild", text, {**reading, "front": seen.result})


def _backs(showdown: BothHands, reading: Reading, wheel_second: bool) -> Iterator[Misreading]:
    def taken_for(hand: HighHand) -> Reading:
        return {**reading, "hand": hand.line, "back": Comparison(hand, showdown.back.dealer).result}

    cards, back = showdown.player.back, showdown.back.player
    otherwise = Comparison(*(rank_hand(hand.back, not wheel_second) for hand in (showdown.player, showdown.dealer)))
    place = "second only to ten-to-ace" if wheel_second else "the lowest straight"
    yield Misreading(
        "ace_to_five_misranked", f"At this table A-2-3-4-5 is {place}.", {**reading, "back": otherwise.result}
    )
    if JOKER not in cards:
        yield from (Misreading(kind, text, taken_for(hand)) for kind, text, hand in mistaken_hands(cards))
    elif (as_ace := by_sets(ranks_in(cards))) != back:
        yield Misreading("joker_missed", f"The joker completes {back}.", taken_for(as_ace))
        if back.category is Category.FLUSH:
            text = "In a flush the joker is the highest card that is missing, so the backs are compared from that."
            lowest = HighHand(Category.FLUSH, (*ranks_in(tuple(card for card in cards if card.rank)), 2))
            yield Misreading("joker_missed", text, taken_for(lowest))
    else:
        wild = max(by_sets([card.rank or rank for card in cards]) for rank in {*ranks_in(cards), ACE})
        text = f"The joker is only an ace, unless it completes a straight or a flush. This is {back}."
        yield Misreading("joker_fully_wild", text, taken_for(wild))


def _ruling(showdown: BothHands, reading: Reading, commission: Fraction) -> Iterator[Misreading]:
    if [reading[side] for side in SIDES].count(HIGHER) == 1:
        text = "One hand each is a push. The back counts for no more than the front."
        yield from (
            Misreading("one_hand_each", text, reading, {MAIN: odds}) for odds in (LOSE, EVEN, EVEN - commission)
        )
    if showdown.back.player.category is showdown.front.player.category:
        text = f"The back, {showdown.back.player}, outranks the front, so this is no foul."
        yield Misreading("foul_imagined", text, {**reading, "hand": FOUL})


def _commission(game: GameRules, position: Position, reading: Reading, table: PayTable) -> Iterator[Misreading]:
    odds = {result.wager.name: result.odds for result in game.settle(position, table).results}
    if odds.get(MAIN, 0) > 0:
        text = f"A win is paid less the commission, which is {table.rules['commission']}% here."
        yield Misreading("commission_missed", text, reading, {MAIN: table.odds(MAIN, BOTH)})
    if odds.get(FORTUNE.name, 0) > 0:
        text = "Commission comes out of the Main bet's win, and out of no other."
        yield Misreading(
            "commission_on_wrong_bet",
            text,
            reading,
            {FORTUNE.name: odds[FORTUNE.name] * (1 - game.commission(MAIN, table))},
        )


def _is_ace_to_five(back: Cards) -> bool:
    return rank_hand(back, True) != rank_hand(back, False)
