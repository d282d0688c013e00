"""What the house does to the game's exact payouts: the maximum payout, then the rack."""

from itertools import compress

from casino_trainer.core.chips import payable
from casino_trainer.core.money import dollars
from casino_trainer.engine.table_rules import House
from casino_trainer.engine.wagers import Settlement


def adjusted(settlement: Settlement, house: House) -> Settlement:
    """The settlement as the dealer pays it, in the house's order."""
    results = list(settlement.results)
    cap = house.maximum_payout
    covered = [house.maximum_covers in ("all", "bonus" if result.wager.bonus else "main") for result in results]
    won = sum(max(result.net, 0) for result in compress(results, covered))
    excess = max(0, won - cap) if cap else 0
    # Among equal odds the cut falls first on the bet that is settled last.
    for index in sorted(range(len(results)), key=lambda index: (results[index].odds, index), reverse=True):
        net, reason = results[index].net, results[index].reason
        if net <= 0:
            continue
        if cap and covered[index] and (taken := min(excess, net)):
            excess, net = excess - taken, net - taken
            reason += f" The {dollars(cap)} maximum payout takes {dollars(taken)} off it."
        if (in_chips := payable(net, house.rack)) < net:
            reason += f" The rack cannot make {dollars(net)}, so it rounds down."
        results[index] = results[index]._replace(net=in_chips, reason=reason)
    if house.bonuses_first:
        results.sort(key=lambda result: not result.wager.bonus)
    return settlement._replace(results=tuple(results))


def needs_floor(settlement: Settlement, house: House) -> bool:
    return house.floor_call is not None and settlement.winnings >= house.floor_call
