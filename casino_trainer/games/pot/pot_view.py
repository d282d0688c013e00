"""A pot game's table as one seat sees it, or as the dealer does."""

from collections.abc import Iterator

from casino_trainer.core.cards import Cards, without
from casino_trainer.core.money import dollars
from casino_trainer.engine.game import Turn
from casino_trainer.engine.views import Faces, Panel, SeatView, Spot, TableView, Zone
from casino_trainer.games.pot.goals import Goal
from casino_trainer.games.pot.options import STRUCTURES
from casino_trainer.games.pot.pot_rules import PotRules
from casino_trainer.games.pot.pot_table import PotTable, Seat
from casino_trainer.games.pot.showdown import Showdown, cut_pots


def view(
    game: PotRules, table: PotTable, turn: Turn | None, result: Showdown | None, viewer: int | None
) -> TableView:
    zones = [
        Zone("Board", _faces(table, table.board)),
        Zone("Ghost", _faces(table, table.ghost)),
        Zone("Burn", table.burn),
        *(Zone(f"Pile {number}", _faces(table, pile)) for number, pile in table.piles.items()),
    ]
    stage, legend = draw_stage(game, table, turn), _legend(game, table.goal)
    return TableView(
        game.name,
        f"{stage} · {legend}" if stage else legend,
        tuple(_seat(table, seat, turn, result, seat.number == viewer) for seat in table.seats),
        tuple(zone for zone in zones if zone.cards),
        tuple(_pots(table, result)),
        _placard(game, table, result),
        table.shuffler.remaining,
        len(table.shuffler.tray),
    )


def draw_stage(game: PotRules, table: PotTable, turn: Turn | None) -> str:
    """Which draw this is, in a game with several."""
    if not turn or game.draws < 2:
        return ""
    if turn.moves[0].kind == "draw":
        return f"Draw {table.draws} of {game.draws}" if table.draws <= game.draws else "Mystery card"
    return f"After draw {table.draws} of {game.draws}" if table.draws else f"Before draw 1 of {game.draws}"


def _legend(game: PotRules, goal: Goal) -> str:
    if game.opening and goal == game.opening.otherwise:
        return "Nobody opened: ace-to-five low wins"
    return "Played high-low, with no qualifier" if len(goal.ways) > len(game.goal.ways) else game.legend


def _faces(table: PotTable, cards: Cards) -> Faces:
    return tuple(card if card in table.up else None for card in cards)


def _seat(table: PotTable, seat: Seat, turn: Turn | None, result: Showdown | None, own: bool) -> SeatView:
    cards, aside = _faces(table, seat.hand), seat.aside
    if own:
        cards = seat.hand
        showing = tuple(card for card in seat.hand if card in table.up)
        if turn and turn.seat == seat.number and (kind := turn.moves[0].kind) in ("roll", "stack"):
            # The hand holds only what may be chosen, so that a screen needs no rule of its own.
            cards = seat.choosable(kind, table.up)
            if used := without(seat.hand, cards):
                aside = Zone("Showing" if showing else "Stacked", used)
        elif 0 < len(showing) < len(cards):
            aside = Zone("Showing", showing)
    status = seat.status if seat.number in table.stakes.dealt_in else "Sits out"
    if seat in table.live:
        if seat.declared:
            status = f"Declares {seat.declared}"
        elif turn and not table.goal.points and not table.spendable(seat):
            status = f"{status}, all in" if status.startswith(("Draws", "Stands")) else "All in"
    if table.goal.points:
        return SeatView(seat.name, cards, (), status, seat.folded, None, seat.number == table.stakes.button)
    spot = Spot("bet", "Bet", seat.front * table.cost, paid=result.won[seat.number] if result else 0)
    # A match is owed in full, so a stack can fall below zero until its owner buys more chips.
    stack = max(seat.stack, 0) if result else seat.stack + seat.banked
    return SeatView(
        seat.name, cards, (spot,), status, seat not in table.live, stack, seat.number == table.stakes.button, aside
    )


def _pots(table: PotTable, result: Showdown | None) -> Iterator[Spot]:
    if table.goal.points:
        return
    if result:
        if result.next_pot:
            yield Spot("carry", "Next pot", result.next_pot)
        return
    uncalled, pots = cut_pots(table.contest())
    amounts = [pot.amount for pot in pots]
    amounts[-1] += uncalled[1] if uncalled else 0
    yield Spot("pot", "Main pot" if len(amounts) > 1 or table.cost > 1 else "Pot", amounts[0])
    for number, amount in enumerate(amounts[1:], start=1):
        yield Spot(f"side{number}", f"Side pot {number}", amount)
    if table.cost > 1:
        yield Spot("two-card", "Two-card pot", sum(seat.side for seat in table.seats))


def _placard(game: PotRules, table: PotTable, result: Showdown | None) -> tuple[Panel, ...]:
    goal, limits, stakes = table.goal, table.limits, table.stakes
    rules = [(way.name.capitalize(), way.brief) for way in goal.ways]
    if table.openers:
        rules.append(("Openers", table.openers.brief))
    if game.draws and not game.knock_out:
        most = game.most_drawn(stakes.options)
        rules.append(("Draws", f"{game.draws}, up to {most} cards"))
    if game.jokers:
        rules.append(("Joker", "Lowest rank missing" if goal.ways[0].ranking.low else "Ace, straight or flush"))
    if goal.match:
        cap = stakes.options.get("cap")
        rules.append(("Losers", f"Match up to {dollars(cap)}" if cap else "Match the pot"))
    if goal.points:
        gained = result.points if result else [0] * len(table.seats)
        scores = [(seat.name, str(stakes.points[seat.number] + gained[seat.number])) for seat in table.seats]
        return *_draws(table), Panel("Rules", tuple(rules)), Panel("Points", tuple(scores))
    money = [("Ante", dollars(limits.ante))]
    if game.has_blinds(stakes.options):
        money = [("Blinds", f"{dollars(limits.small // 2)} and {dollars(limits.small)}")]
    if limits.structure == "fixed":
        bets = dollars(limits.small) if goal.match else f"{dollars(limits.small)} and {dollars(limits.big)}"
        money += [("Bets", bets), ("Raises", str(limits.raises or "No cap"))]
    else:
        money.append(("Least bet", dollars(limits.small)))
    return *_draws(table), Panel(STRUCTURES[limits.structure], tuple(money)), Panel("Rules", tuple(rules))


def _draws(table: PotTable) -> tuple[Panel, ...]:
    """How many cards each player who is still in has taken on each draw."""
    rows = [
        (seat.name, " · ".join(str(count or "pat") for count in seat.drawn[-3:]))
        for seat in table.live
        if seat.drawn
    ]
    return (Panel("Cards drawn", tuple(rows)),) if rows else ()
