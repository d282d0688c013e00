"""Pai Gow Poker's phases: the dice, seven hands of seven, the players' settings, and the house way."""

from functools import cache

from casino_trainer.core.cards import Card, Cards, cards_in_words, show, spell
from casino_trainer.engine import acts
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.house.phases import DealSeats, HousePhase, Street, offer
from casino_trainer.engine.phase import Turns
from casino_trainer.engine.views import seat_name
from casino_trainer.engine.wagers import DEALER, Call
from casino_trainer.games.pai_gow_poker.hands import FRONT_SIZE, HAND_SIZE, arranged
from casino_trainer.games.pai_gow_poker.house_way import by_house_way, right_fronts, way_at
from casino_trainer.games.pai_gow_poker.house_way_words import reason
from casino_trainer.shuffler import Place

HAND_NAMES = BACK, FRONT = "Back", "Front"
# As they are counted and dealt: the dealer, and then counter-clockwise from the dealer's right.
PLACES: tuple[Place, ...] = (DEALER, *range(5, -1, -1))
DICE = 3


def first_place(dice: tuple[int, ...]) -> Place:
    return PLACES[(sum(dice) - 1) % len(PLACES)]


@cache
def first_hand_call(dice: tuple[int, ...]) -> Call:
    labels = {DEALER: "Dealer", **{str(seat): seat_name(seat) for seat in range(len(PLACES) - 1)}}
    keys = {place: "0" if place == DEALER else str(int(place) + 1) for place in labels}
    instruction = f"count the dice's {sum(dice)} round all seven places, and say who gets the first hand"
    return Call("first_hand", f"Dice {dice_in_words(dice)}", tuple(labels), DEALER, instruction, labels, keys)


def dice_in_words(dice: tuple[int, ...]) -> str:
    return " + ".join(map(str, dice))


@cache
def counting(dice: tuple[int, ...]) -> str:
    total, place = sum(dice), first_place(dice)
    rule = f"The dice make {total}. You are 1, 8 and 15"
    if not isinstance(place, int):
        return f"{rule}."
    start = total - PLACES.index(place)
    return f"{rule}, so count on from {start}, starting at seat 6 on your right. An empty seat counts too."


@cache
def _spelled_and_shown(card: Card) -> tuple[str, str]:
    return str(card), show([card])


def house_way_call(cards: Cards) -> Call:
    """The dealer picks two of these cards, as they lie."""
    labels = dict(map(_spelled_and_shown, cards))
    keys = {card: str(place) for place, card in enumerate(labels, 1)}
    instruction = "set your hand by the house way: pick the two cards for the front"
    return Call("house_way", FRONT, tuple(labels), DEALER, instruction, labels, keys, picks=FRONT_SIZE)


class DealEveryPlace(DealSeats):
    """All seven places get a hand, from the one that the dice pick. An empty seat's goes to the tray."""

    def play(self, table: HouseTable) -> None:
        table.seats[:] = (own._replace(rules=table.rules) for own in table.seats)
        dice = tuple(table.shuffler.throw(6) for _ in range(DICE))
        first = PLACES.index(first_place(dice))
        unused: Cards = ()
        table.acts.append(acts.Announce(DEALER, first_hand_call(dice), str(PLACES[first]), counting(dice)))
        table.acts.append(acts.Say(None, words=f"The dice make {sum(dice)}."))
        for place in (*PLACES[first:], *PLACES[:first]):
            cards = arranged(table.shuffler.deliver(self.count, place))
            if isinstance(place, str):
                table.shared[place], table.showing = cards, {**table.showing, place: ()}
            elif place < len(table.seats):
                table.seats[place] = table.seats[place]._replace(hand=cards)
            else:
                unused += cards
                continue
            table.acts.append(acts.DealCards(place, cards))
        table.acts[-1].words = "The cards are dealt."
        if unused:
            table.shuffler.discard(unused)
            words = f"The empty seats' {cards_in_words(len(unused))} go to the tray."
            table.acts.append(acts.Burn(None, unused, words=words))


class PlayersSet(Street):
    """A foul is a legal act: it is found, and loses, when the hand is opened."""

    def play(self, table: HouseTable) -> Turns:
        for seat, own in enumerate(table.seats):
            front = arranged((yield offer(seat, table.moves(own))).cards)
            table.seats[seat] = own._replace(other_hands=(front,))
            table.acts.append(acts.Decide(seat, "", words=f"{seat_name(seat)} sets the hand."))
            table.acts.append(acts.MoveCards(seat, front, 0, 1))
        table.street += 1


class DealerSets(HousePhase):
    def play(self, table: HouseTable) -> None:
        table.turn_up(DEALER)
        cards, way = table.shared[DEALER], way_at(table.rules.pays)
        front, *alike = map(spell, right_fronts(cards, way))
        table.acts.append(acts.Announce(DEALER, house_way_call(cards), front, reason(cards, way), tuple(alike)))
        words = "The dealer sets the hand by the house way."
        table.acts.append(acts.MoveCards(DEALER, by_house_way(cards, way)[0].front, 0, 1, words=words))


PHASES = (DealEveryPlace(HAND_SIZE), PlayersSet(), DealerSets())
