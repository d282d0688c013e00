"""The bar between the hands of a house game: the bets, and the keys that change them."""

from collections.abc import Callable
from functools import partial
from typing import Any

from casino_trainer.core.money import dollars
from casino_trainer.training.display import BACKSPACE, Display, Offer, Remark
from casino_trainer.training.play.player_money import fresh_bankroll
from casino_trainer.training.play.practice import Practice


def betting_display(
    blank: Display, practice: Practice, result: Remark | None, onward: Offer, bet: Callable[[Any, Any], None]
) -> Display:
    """`bet(change, value)` sweeps the last round away and makes the change."""
    bets = practice.bets
    if practice.broke:
        refill = partial(bet, practice.bankroll.refill, practice.rules.house)
        text = f"Take a fresh bankroll of {dollars(fresh_bankroll(practice.rules.house))}"
        return blank._replace(
            heading=result or Remark("Out of chips."),
            words=f"You are broke: a round at the least bet can take {dollars(bets.least_at_risk)}.",
            keys=[onward._replace(text=text, press=refill)],
        )
    spots = [
        Offer(
            "",
            dollars(amount) if amount else "No bet",
            partial(bet, bets.choose, name),
            bets.label(name),
            "current" if name == bets.chosen else "quiet",
        )
        for name, amount in bets.amounts.items()
    ]
    keys = [
        Offer("↓", "Less", partial(bet, bets.step, -1)),
        Offer("↑", "More", partial(bet, bets.step, 1)),
        Offer(BACKSPACE, "Clear", partial(bet, bets.put, 0)),
    ]
    if len(spots) > 1:
        keys.append(Offer("→", "Next bet", partial(bet, bets.choose_next, 1)))
    heading = Remark("Place your bets.")
    if shortfall := practice.shortfall:
        heading, onward = (
            Remark(shortfall, "wrong"),
            onward._replace(text="Bet less to deal" if bets.can_be_dealt else "Deal", press=None),
        )
    return blank._replace(heading=result or heading, boxes=spots, keys=[*keys, onward])
