"""What dealers get wrong in blackjack: the traps to deal on purpose, and how each is misread."""

from collections import Counter
from collections.abc import Iterator, Mapping
from fractions import Fraction

from casino_trainer.core.cards import ACE, KING, RANK_LETTERS, RANKS, TEN, Card, Cards
from casino_trainer.core.chance import Chance
from casino_trainer.core.money import EVEN, LOSE, PUSH, spell_odds
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.wagers import DEALER, Misreading, Position, Reading
from casino_trainer.games.blackjack import calls, plays
from casino_trainer.games.blackjack.box_bets import BETS, DOUBLES, FACTS, INSURANCE, MAIN
from casino_trainer.games.blackjack.calls import BLACKJACK, BUST, STANDING, UNDER_17
from casino_trainer.games.blackjack.posted_rules import PostedRules, posted
from casino_trainer.games.blackjack.totals import DEALER_STANDS_ON, Total, total_of
from casino_trainer.games.side_bets.first_cards import PERFECT_PAIRS, TWENTY_ONE_PLUS_THREE
from casino_trainer.shuffler import Place

# A pattern is the seat's cards, the dealer's, and any rule that it needs, with `|` between. The cards are in the
# order dealt, and the rest come at random. `X` is any card that counts ten, and `x` is one such rank throughout.
TRAPS: Mapping[str, tuple[str, ...]] = {
    **TWENTY_ONE_PLUS_THREE.traps,
    **PERFECT_PAIRS.traps,
    BLACKJACK: ("A? X? | 7?", "X? A? | X? 8?", "A? X? | 5?"),
    "both_have_blackjack": ("A? X? | X? A?", "X? A? | A? X?"),
    calls.EVEN_MONEY: ("!A? X? | A? X? | even_money", "!X? A? | A? 7? | even_money"),
    "insurance_wins": ("!X? X? | A? X?", "!X? 9? | A? X?", "!8? 5? | A? X?"),
    "insurance_loses": ("!X? X? | A? 7?", "!X? 9? | A? 9?", "!X? 8? | A? 5?"),
    "dealer_blackjack": ("X? X? | X? A?", "9? X? | A? X?", "6? 5? | X? A?"),
    "twenty_one_after_a_split": ("A? A? X? | 6?", "A? A? 8? X? | 9?", "A? A? X? X? | 5?"),
    "split_and_double": ("8? 8? 3? | 6? | double_after_split", "7? 7? X? 4? | 5? | double_after_split"),
    "split_hands": ("8? 8? X? 9? | 7?", "9? 9? X? 8? | 8?", "7? 7? X? 7? X? X? | 6?", "8? 8? 5? X? X? | 7?"),
    "doubled_hand": ("6? 5? | 6?", "7? 4? | 9?", "6? 4? | 5?", "8? 2? | 7?"),
    calls.SURRENDERED: ("X? 6? | X? 8? | surrender", "9? 7? | 9? | surrender", "X? 5? | X? 4? | surrender"),
    "player_busts": ("X? 4? X? | 7?", "9? 4? 2? 8? | 8?", "X? 2? X? | 2?"),
    "dealer_soft_17": ("X? 8? | 6? A?", "9? 8? | A? 6?", "X? 9? | 2? 4? A?", "X? 7? | 3? A? 3?"),
    "drawn_21": ("X? 4? 7? | 9?", "5? 3? 3? X? | 8?", "X? 3? 8? | X? 6? 5?"),
    "soft_total": ("A? 2? 5? | 7?", "2? 3? A? 3? | 8?", "A? 4? 4? | 9?"),
    "ace_as_one": ("A? 5? 9? 4? | 8?", "A? 3? X? 6? | 9?", "X? 6? A? | 7?"),
    "dealer_busts": ("X? 3? | 6? X? X?", "X? 8? | 4? 9? 9?", "9? 5? | 5? 7? 3? 8?"),
    "equal_totals": ("X? 8? | 9? 9?", "X? 4? 5? | 7? 2? X?", "9? 8? | 4? 8? 5?"),
    "higher_total": ("X? 9? | 8? X?", "X? 3? 7? | 7? 4? 8?"),
    "lower_total": ("X? 8? | X? 9?", "X? 3? | 5? 6? 7?", "9? 4? 5? | 8? 5? 6?"),
}
_SUITS = ("shdc", "sdhc", "chds", "cdhs", "hscd", "hcsd", "dsch", "dcsh")  # each keeps s and c of one colour


def cards_for(pattern: str, rules: PostedRules, chance: Chance) -> Mapping[Place, Cards] | None:
    """None if the table lacks the pattern's rule, or its shoe the cards."""
    hand, dealer, needs = (*map(str.split, pattern.split("|")), [], [])[:3]
    if not all(getattr(rules, rule) for rule in needs):
        return None
    tens = range(TEN, KING + 1)
    ranks = {letter: [rank] for letter, rank in zip(RANK_LETTERS, RANKS, strict=True)}
    ranks |= {"X": list(tens), "x": [chance.choice(tens)]}
    suits = {letter: [suit] for letter, suit in zip(chance.choice(_SUITS), (0, 1, 2, 3), strict=True)}
    cards = [Card(chance.choice(ranks[c[0]]), chance.choice(suits.get(c[1], range(4)))) for c in hand + dealer]
    if max(Counter(cards).values(), default=0) > rules.decks:
        return None
    return {0: tuple(cards[: len(hand)]), DEALER: tuple(cards[len(hand) :])}


def topic(game: GameRules, position: Position) -> str:
    """The dealer may draw for other seats, so a hand that is over before the draw has a topic that ignores it."""
    reading, bets, hand = game.read(position), position.bets, position.hand
    result, dealer, split = reading["hand"], reading[DEALER], plays.has_split(position)
    doubled, drew = not bets.keys().isdisjoint(DOUBLES), len(hand) > 2
    side = next(filter(None, (bet.topic(position) for bet in reversed(game.side_bets))), "")
    dealers = (total_of(position.dealer[:size]) for size in range(2, len(position.dealer) + 1))
    topics = (
        (result in (calls.EVEN_MONEY, calls.SURRENDERED), result),
        (INSURANCE in bets, "insurance_wins" if dealer == BLACKJACK else "insurance_loses"),
        (result == BLACKJACK, "both_have_blackjack" if dealer == BLACKJACK else BLACKJACK),
        (dealer == BLACKJACK, "dealer_blackjack"),
        (split and any(len(c) == 2 and total_of(c).best == 21 for c in position.hands), "twenty_one_after_a_split"),
        (split, "split_and_double" if doubled else "split_hands"),
        (doubled, "doubled_hand"),
        (bool(side), side),
        (result == BUST, "player_busts"),
        (Total(DEALER_STANDS_ON, True) in dealers, "dealer_soft_17"),
        (result == "21", "drawn_21"),
        (drew and any(card.rank == ACE for card in hand), "soft_total" if total_of(hand).soft else "ace_as_one"),
        (dealer == BUST, "dealer_busts"),
        (result == dealer, "equal_totals"),
        (total_of(hand).best > total_of(position.dealer).best, "higher_total"),
    )
    return next((topic for fits, topic in topics if fits), "lower_total")


def misreadings(game: GameRules, position: Position, table: PayTable) -> Iterator[Misreading]:
    reading, rules = game.read(position), posted(table)
    slips = [*_first_two_cards(reading, rules)]
    for hand, cards in enumerate(position.hands):
        slips += _one_hand(reading, hand, cards, rules)
    for whose, fact, cards in (
        *zip(["The hand"] * 4, FACTS, position.hands, strict=False),
        ("Yours", DEALER, position.dealer),
    ):
        slips += _totals(reading, whose, fact, cards)
    return game.worth_naming(position, table, slips)


def _first_two_cards(reading: Reading, rules: PostedRules) -> Iterator[Misreading]:
    result, dealer = reading["hand"], reading[DEALER]
    if result == BLACKJACK == dealer:
        text = "Two blackjacks push, unless the player took even money first."
        yield from (
            Misreading("blackjack_tie_mishandled", text, reading, {MAIN: o}) for o in (rules.blackjack, LOSE)
        )
    elif result == BLACKJACK:
        text = (
            f"An ace and a ten-count as the first two cards is a blackjack, and pays {spell_odds(rules.blackjack)}."
        )
        yield Misreading("blackjack_missed", text, {**reading, "hand": "21"})
        text = f"Read the felt: blackjack pays {spell_odds(rules.blackjack)} at this table."
        for odds in (EVEN, Fraction(3, 2), Fraction(6, 5)):
            yield Misreading("blackjack_at_wrong_odds", text, reading, {MAIN: odds})
    elif result == calls.EVEN_MONEY:
        text = "Even money is paid at 1 to 1 before the peek, whatever the dealer has."
        yield Misreading("even_money_missed", text, {**reading, "hand": BLACKJACK})
    elif result == calls.SURRENDERED:
        text = "A surrender loses half the bet. The other half goes back to the player."
        yield from (Misreading("surrender_mishandled", text, reading, {MAIN: odds}) for odds in (LOSE, PUSH))
    if dealer == BLACKJACK:
        text = "Insurance pays 2 to 1 when the dealer has blackjack, and is settled apart from the hand."
        yield from (
            Misreading("insurance_mispaid", text, reading, {INSURANCE: odds}) for odds in (EVEN, PUSH, LOSE)
        )
        yield Misreading("insurance_mispaid", text, reading, {MAIN: PUSH, INSURANCE: PUSH})
    else:
        text = "Insurance loses unless the dealer has blackjack. A 21 of three cards is not one."
        yield from (Misreading("insurance_not_taken", text, reading, {INSURANCE: o}) for o in (PUSH, Fraction(2)))


def _one_hand(reading: Reading, hand: int, cards: Cards, rules: PostedRules) -> Iterator[Misreading]:
    result, dealer, both = reading[FACTS[hand]], reading[DEALER], (BETS[hand], DOUBLES[hand])
    if result == "21":
        how = "after a split" if len(cards) == 2 else "of three cards or more"
        text = f"A 21 {how} is no blackjack. It wins even money, and pushes against the dealer's 21."
        yield Misreading("blackjack_imagined", text, {**reading, FACTS[hand]: BLACKJACK})
        yield Misreading("blackjack_imagined", text, reading, {BETS[hand]: rules.blackjack})
    if result == BUST == dealer:
        text = "A player who busts has lost, even if the dealer busts afterwards."
        yield from (Misreading("bust_not_taken", text, reading, dict.fromkeys(both, odds)) for odds in (PUSH, EVEN))
    elif result == dealer and result in STANDING:
        text = "Equal totals push: the bet is neither taken nor paid."
        yield from (Misreading("tie_mishandled", text, reading, dict.fromkeys(both, odds)) for odds in (LOSE, EVEN))
    elif result == UNDER_17 and dealer == BUST:
        text = "When the dealer busts, every hand that is still on the table wins, however low."
        yield Misreading("dealer_bust_missed", text, reading, dict.fromkeys(both, LOSE))
    text = "A double is settled with the bet beside it, and at the same odds."
    yield from (Misreading("double_mishandled", text, reading, {DOUBLES[hand]: o}) for o in (PUSH, Fraction(2)))


def _totals(reading: Reading, whose: str, fact: str, cards: Cards) -> Iterator[Misreading]:
    if reading[fact] not in (UNDER_17, *STANDING, BUST):
        return
    total, text = total_of(cards), f"{whose} is {calls.total_rule(cards)}"
    errors = [("total_misread", off) for off in ((-1, 1, -2, 2) if len(cards) > 2 else (-1, 1))]
    if any(card.rank == ACE for card in cards):
        errors.insert(0, ("ace_miscounted", -10 if total.soft else 10))
    for kind, off in errors:
        seen = total.best + off
        said = BUST if seen > 21 else str(seen) if seen >= DEALER_STANDS_ON else UNDER_17
        if (fact, said) != (DEALER, UNDER_17):
            yield Misreading(kind, text, {**reading, fact: said})
