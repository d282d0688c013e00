"""Money that goes in before the deal."""

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine.game import Move, Turn
from casino_trainer.engine.phase import Turns
from casino_trainer.games.pot.options import ANTE, MORE_BLINDS, THIRD_ANTE
from casino_trainer.games.pot.pot_phase import PotPhase
from casino_trainer.games.pot.pot_table import PotTable, Seat, with_amount


def post(table: PotTable, seat: Seat, amount: Cents, what: str) -> None:
    """A live bet: it counts toward calling, and its owner acts last."""
    posted = table.put(seat, amount)
    table.level = max(table.level, posted if table.limits.recorded else amount)
    table.blinds.append(seat)
    table.tell(seat, with_amount("Posts", posted), f", {what}")


def post_dead(table: PotTable, seat: Seat, amount: Cents) -> None:
    """An ante that others do not match, so that it opens no side pot and never goes back."""
    amount = min(amount, seat.stack)
    seat.stack -= amount
    table.dead += amount
    table.tell(seat, with_amount("Antes", amount))


def _blind_order(table: PotTable) -> list[Seat]:
    return table.live[::-1] if len(table.live) == 2 else table.live


class Ante(PotPhase):
    words = "Everyone antes."
    options = (ANTE,)

    def play(self, table: PotTable) -> None:
        if not (ante := table.limits.ante):
            return
        if excused := table.stakes.excused:
            for seat in table.live:
                if seat.number not in excused:
                    post_dead(table, seat, ante)
            return
        for seat in table.live:
            seat.paid = min(ante, seat.stack)
            seat.stack -= seat.paid
        table.say(f"Everyone antes {dollars(ante)}.")


class Blinds(PotPhase):
    words = (
        "The next two players clockwise from the button post a small and a big blind; "
        "heads-up, the button posts the small blind and acts first before the draw."
    )

    def play(self, table: PotTable) -> None:
        small, big, *_ = _blind_order(table)
        post(table, small, table.limits.small // 2, "the small blind")
        post(table, big, table.limits.small, "the big blind")


class Straddle(PotPhase):
    words = (
        "The button antes one chip, which does not count toward calling. The next player bets one chip blind, "
        "the edge, and the next two chips, the straddle. "
        "Raises are one chip before the draw, and bets two after it."
    )
    options = (ANTE._replace(label="One chip"), MORE_BLINDS)

    def play(self, table: PotTable) -> Turns:
        unit = table.limits.ante
        table.limits = table.limits._replace(small=unit, big=2 * unit)
        edge, straddle, *others = _blind_order(table)
        post_dead(table, table.live[-1], unit)
        post(table, edge, unit, "the edge")
        post(table, straddle, 2 * unit, "the straddle")
        table.lead = edge
        for seat in others[: 3 if table.stakes.options[MORE_BLINDS.name] else 0]:
            if (blind := 2 * table.level) > seat.stack:
                return
            moves = (
                Move("pass", "No blind", "K"),
                Move("blind", f"Bet {dollars(blind)} blind", "B", amounts=range(blind, blind + 1), bet="bet"),
            )
            if (yield Turn(seat.number, "Double the last blind, before seeing a card?", moves)).kind == "pass":
                return
            post(table, seat, blind, "a voluntary blind")


class LiveAntes(PotPhase):
    words = (
        "The button and the next player ante, and their antes count toward calling. "
        "Together they make the limit before the draw, which doubles after it."
    )
    options = (ANTE, THIRD_ANTE)

    def play(self, table: PotTable) -> None:
        seats = [table.live[-1], *table.live[:-1]][: 2 + table.stakes.options[THIRD_ANTE.name]]
        for seat in seats:
            post(table, seat, table.limits.ante, "a live ante")
        limit = table.limits.ante * len(seats)
        table.limits, table.level = table.limits._replace(small=limit, big=2 * limit), 0
