"""Hands as a person or a script states them, checked to be ones that the rules can lead to."""

from collections.abc import Mapping, Sequence

from casino_trainer.core.cards import ACE, Cards, check_decks, show
from casino_trainer.core.errors import InputError, check_keys
from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.game import Json
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.house.house_json import cards_in, given_bets
from casino_trainer.engine.house.situation import Situation
from casino_trainer.engine.paytable import PayTable
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import DEALER, Position
from casino_trainer.games.blackjack import calls, plays
from casino_trainer.games.blackjack.box_bets import BETS, DOUBLES, INSURANCE, MAIN
from casino_trainer.games.blackjack.posted_rules import PostedRules, posted
from casino_trainer.games.blackjack.totals import BEST_TOTAL, dealer_draws, is_two_card_21, points, total_of

_FLAGS = {"surrendered": plays.SURRENDER, "split": plays.SPLIT, "even_money": plays.EVEN_MONEY, "folded": ""}
SITUATIONS = (
    Situation("play", "Playing the hand", range(2, 8)),
    Situation("split", "After a split", range(2, 6), other_hand=range(1, 5)),
    Situation(INSURANCE, "Insurance", range(2, 3)),
)


def read_line(game: GameRules, line: Json, table: PayTable) -> Position:
    """One hand of `settle --batch`. A split hand has a line of its own, with its bet as `main`."""
    check_keys(line, ("game", "paytable", "hand", DEALER, "bets", *_FLAGS))
    for flag in _FLAGS:
        if not isinstance(line.get(flag, False), bool):
            raise InputError(f"{flag} must be true or false.")
    if line.get("folded"):
        raise InputError(f"Nobody folds in {game.name}. A hand that is given up is surrendered.")
    hand, dealer, rules = cards_in(line, "hand"), cards_in(line, DEALER), posted(table)
    for field, cards in (("hand", hand), (DEALER, dealer)):
        if len(cards) < 2:
            raise InputError(f"{field} needs two cards or more, in the order dealt, not {len(cards)}.")
    check_decks(hand + dealer, rules.decks)
    played = tuple(kind for flag, kind in _FLAGS.items() if line.get(flag))
    position = Position(hand, given_bets(game, line.get("bets"), table), dealer=dealer, played=played)
    _check_bets(game, position, rules)
    _check_play(position, rules)
    _check_dealer(position, rules)
    return position


def position_in(
    situation: str, hand: Cards, dealer: Cards, other_hands: Sequence[Cards], table: PayTable, bet: Cents
) -> Position:
    """After a split, another hand of one card is still to be played, and one of more has stood or bust."""
    rules = posted(table)
    if len(hand) < 2:
        raise InputError(f"A blackjack hand has two cards or more, not {len(hand)}.")
    if len(dealer) != 1:
        raise InputError(f"A blackjack player decides with one of the dealer's cards showing, not {len(dealer)}.")
    check_decks((*hand, *dealer, *(card for other in other_hands for card in other)), rules.decks)
    if bool(other_hands) != (situation == "split"):
        raise InputError("A hand has other hands beside it after a split, and only then.")
    if len(other_hands) >= rules.hands:
        raise InputError(f"This table splits to {rules.hands} hands at most.")
    if any(not other or points(other[0]) != points(hand[0]) for other in other_hands):
        raise InputError("Each split hand must begin with a card of the same value: the one that was split.")
    done = [other for other in other_hands if len(other) > 1]
    first, *rest = hands = (*done, hand, *(other for other in other_hands if len(other) == 1))
    played = () if situation == INSURANCE else (plays.SPLIT if other_hands else plays.DECLINE,)
    bets = dict.fromkeys(BETS[: len(hands)], bet)
    position = Position(first, bets, dealer=dealer, other_hands=tuple(rest), active=len(done), played=played)
    position = position._replace(rules=Rules(table))
    for cards in hands:
        _check_draws(cards, rules, split=bool(other_hands))
    if situation == INSURANCE and (len(hand) > 2 or dealer[0].rank != ACE):
        raise InputError("Insurance is offered on two cards, and only when the dealer shows an ace.")
    if situation != INSURANCE and not plays.plays(position):
        total = total_of(hand)
        why = "has bust" if total.bust else "takes no card on 21" if total.best == BEST_TOTAL else "is a split ace"
        raise InputError(f"{show(hand)} {why}, so there is nothing to decide.")
    return position


def _check_bets(game: GameRules, position: Position, rules: PostedRules) -> None:
    bets: Mapping[str, Cents] = position.bets
    if MAIN not in bets:
        raise InputError("The main bet is missing.")
    for bet in bets.keys() & {*BETS[1:], *DOUBLES[1:]}:
        raise InputError(f"A split hand has a line of its own, with its bet as main. There is no {bet} here.")
    if plays.has_split(position) and any(side.name in bets for side in game.side_bets):
        raise InputError("A split hand has no side bets on its line.")
    if bets.get(DOUBLES[0], 0) > bets[MAIN]:
        raise InputError(f"A double is for the main bet, {dollars(bets[MAIN])}, or less.")
    if INSURANCE in bets and position.dealer[0].rank != ACE:
        raise InputError("Insurance is offered only when the dealer's up card, which comes first, is an ace.")
    if 2 * bets.get(INSURANCE, 0) > bets[MAIN]:
        raise InputError(f"Insurance is for half the main bet, {dollars(bets[MAIN] // 2)}, or less.")
    offered = rules.even_money and plays.has_blackjack(position) and position.dealer[0].rank == ACE
    if plays.EVEN_MONEY in position.played and (not offered or INSURANCE in bets):
        raise InputError("Even money is for an uninsured blackjack against an ace, where blackjack pays 3 to 2.")


def _check_draws(hand: Cards, rules: PostedRules, *, split: bool) -> None:
    for size in range(2, len(hand)):
        if (best := total_of(hand[:size]).best) >= BEST_TOTAL:
            raise InputError(f"{show(hand[:size])} is {best}, and takes no more cards.")
    if split and hand[0].rank == ACE and len(hand) > 2 and not rules.hit_split_aces:
        raise InputError("At this table a split ace takes one card only.")


def _check_play(position: Position, rules: PostedRules) -> None:
    hand, split, doubled = position.hand, plays.has_split(position), DOUBLES[0] in position.bets
    _check_draws(hand, rules, split=split)
    if doubled and len(hand) != 3:
        raise InputError(f"A doubled hand has exactly three cards, not {len(hand)}.")
    if doubled and not rules.doubles(total_of(hand[:2])):
        raise InputError(f"This table doubles on hard {rules.double_on} only, not on {total_of(hand[:2]).named}.")
    if doubled and split and not rules.double_after_split:
        raise InputError("This table allows no double after a split.")
    if plays.SURRENDER in position.played:
        if not rules.surrender:
            raise InputError("This table has no surrender.")
        if split or len(hand) > 2 or is_two_card_21(hand):
            raise InputError(
                "Only the first two cards may be surrendered, and neither a split hand nor a blackjack."
            )
    if is_two_card_21(position.dealer[:2]) and (split or len(hand) > 2 or plays.SURRENDER in position.played):
        raise InputError("The dealer's blackjack ends the round at the peek, before any hand is played.")


def _check_dealer(position: Position, rules: PostedRules) -> None:
    dealer = position.dealer
    for size in range(2, len(dealer)):
        if not dealer_draws(total := total_of(dealer[:size]), rules.hit_soft_17):
            raise InputError(f"The dealer's {show(dealer[:size])} is {total.named}, and draws no more.")
    (result,), total = calls.hand_results(position), total_of(dealer)
    needed = result in (calls.UNDER_17, *calls.STANDING) or len(dealer) > 2
    if needed and dealer_draws(total, rules.hit_soft_17):
        raise InputError(f"The dealer's {show(dealer)} is {total.named}, and must draw.")
