"""What the house does to the game's exact payouts: 6 to 5 and commission, the maximum payout, then the rack."""

from fractions import Fraction
from itertools import compress

from casino_trainer.core.chips import payable
from casino_trainer.core.money import EVEN, dollars, payout, spell_odds
from casino_trainer.engine.house.commission import with_commission
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.wagers import BetResult, Settlement

_SIX_TO_FIVE = Fraction(6, 5)


def adjusted(settlement: Settlement, house: House) -> Settlement:
    """The settlement as the dealer pays it, in the house's order."""
    on_the_table = (result for result in settlement.results if not result.wager.collected)
    results = [with_commission(_six_to_five(result, house), house) for result in on_the_table]
    collected = sum(result.stake for result in settlement.results if result.wager.collected)
    cap = house.maximum_payout
    wagers = (result.wager for result in results)
    covered = [house.maximum_covers in ("all", "bonus" if w.bonus else "main") and not w.uncapped for w in wagers]
    won = sum(max(result.net, 0) for result in compress(results, covered))
    excess = max(0, won - cap) if cap else 0
    # Among equal odds the cut falls first on the bet that is settled last.
    wins = [index for index, result in enumerate(results) if result.net > 0 and not result.wager.uncapped]
    for index in sorted(wins, key=lambda index: (results[index].odds, index), reverse=True) if excess else wins:
        net, reason = results[index].net, results[index].reason
        if cap and covered[index] and (taken := min(excess, net)):
            excess, net = excess - taken, net - taken
            reason += f" The {dollars(cap)} maximum payout takes {dollars(taken)} off it."
        if (in_chips := payable(net, house.rack)) < net:
            reason += f" The rack cannot make {dollars(net)}, so it rounds down."
        if in_chips != results[index].net:
            results[index] = results[index]._replace(net=in_chips, reason=reason)
    if house.bonuses_first:
        results.sort(key=lambda result: not result.wager.bonus)
    return settlement._replace(results=tuple(results), collected=collected)


def _six_to_five(result: BetResult, house: House) -> BetResult:
    """Each $5 wins $6, and the house says what the rest of the bet wins."""
    if not (result.wager.short_pays and result.odds == _SIX_TO_FIVE and (odd := result.stake % 5_00)):
        return result
    if house.six_to_five == "round_down":
        net, policy = result.net - result.net % 50, "rounds it down to 50¢"
    else:
        odds = EVEN if house.six_to_five == "even_money" else Fraction(3, 2)
        net = payout(result.stake - odd, result.odds) + payout(odd, odds)
        policy = f"pays the odd {dollars(odd)} at {spell_odds(odds)}"
    return result._replace(net=net, reason=f"{result.reason} This house {policy}.") if net != result.net else result


def needs_floor(settlement: Settlement, house: House) -> bool:
    return house.floor_call is not None and settlement.winnings >= house.floor_call
