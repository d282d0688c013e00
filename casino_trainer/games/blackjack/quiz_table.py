"""The table as blackjack's drills and lessons lay it out."""

from collections.abc import Callable, Sequence

from casino_trainer.core.cards import DECK, Cards
from casino_trainer.core.chance import Chance
from casino_trainer.engine.house.placard import placard
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import Faces, SeatView, Spot, TableView, Zone, seat_name
from casino_trainer.games.blackjack.box_bets import INSURANCE
from casino_trainer.games.blackjack.rules import GAME


def table_with(rules: Rules, dealer: Faces = (), seats: Sequence[SeatView] = (), notice: str = "") -> TableView:
    return TableView(
        GAME.name,
        GAME.legend_at(rules.pays),
        tuple(seats),
        (Zone("Dealer", dealer),) if dealer else (),
        placard=(*placard(GAME.wagers, rules, rules.pays.name), *GAME.posted_rules(rules.pays)),
        stub=len(DECK) * int(rules.pays.rules["decks"]) * 2 // 3,
        notice=notice,
        layout=GAME.layout,
        shoe=True,
    )


def box_with(hands: Sequence[Cards], *spots: Spot, seat: int = 0) -> SeatView:
    names = GAME.hand_names if len(hands) > 1 else ("",)
    if all(spot.name != INSURANCE for spot in spots):
        spots = (*spots, spot_for(INSURANCE, 0))
    return SeatView(seat_name(seat), spots=spots, hands=tuple(map(Zone, names, hands, strict=False)))


def spot_for(bet: str, amount: int) -> Spot:
    wager = GAME.wager(bet)
    return Spot(bet, wager.label, amount, wager.bonus, hand=wager.hand)


def cards_where(chance: Chance, sizes: Sequence[int], fit: Callable[[Cards], bool]) -> Cards:
    """Cards from one deck, so that any shoe could hold them."""
    while not fit(cards := tuple(chance.sample(DECK, chance.choice(sizes)))):
        pass
    return cards
