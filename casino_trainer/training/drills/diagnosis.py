"""Why a seat was settled wrongly: find the misreading that gives the trainee's answer."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from casino_trainer.core import chips
from casino_trainer.core.chips import COLOUR_SETS, payable, stack_of
from casino_trainer.core.money import EVEN, Cents, dollars, payout, spell_odds
from casino_trainer.core.shortcuts import shortcut
from casino_trainer.engine import paytable
from casino_trainer.engine.house.commission import rounded_each_way
from casino_trainer.engine.house.game_rules import GameRules
from casino_trainer.engine.paytable import title
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.wagers import NO_COMMISSION, BetResult, Misreading, Placed, Position, Reading, Settlement
from casino_trainer.training.question import Mistake

# By the sign of what was due, then of what was done.
_WRONG_RULINGS = {
    (0, 1): ("push_paid", "You paid a push."),
    (0, -1): ("push_taken", "You took a push."),
    (-1, 1): ("loser_paid", "You paid a losing bet."),
    (-1, 0): ("loser_left", "You left a losing bet on the table."),
    (1, -1): ("winner_taken", "You took a winning bet."),
    (1, 0): ("winner_unpaid", "You left a winning bet unpaid."),
}


class Diagnosis(NamedTuple):
    mistakes: tuple[Mistake, ...]
    believed: Settlement  # what was due, had the trainee's reading been true


def diagnose(
    game: GameRules,
    position: Position,
    rules: Rules,
    calls: Reading,
    nets: Mapping[str, Cents],
    *,
    amounts_hidden: bool = False,
    due: Settlement | None = None,
) -> Diagnosis:
    """`calls` and `nets` are whatever the trainee said and did; a drill may ask for only some of them.

    `due` is the position as paid, if the caller has it already.
    """
    due = due or game.as_paid(position, rules)
    wrong = [result for result in due.results if nets.get(result.wager.name, result.net) != result.net]
    miscalled = any(due.reading[name] != said for name, said in calls.items())
    mistakes, believed, fitting = [], due, []
    for misreading in _misreadings(game, position, rules, calls, due.reading) if wrong or miscalled else ():
        if any(misreading.reading[name] != said for name, said in calls.items()):
            continue
        supposed = _supposing(game, position, rules, misreading)
        moved = {
            result.wager.name: result.net
            for result, true in zip(supposed.results, due.results, strict=True)
            if result.net != true.net and result.wager.name in nets
        }
        if miscalled or (moved and all(nets[bet] == net for bet, net in moved.items())):
            explained = [result for result in wrong if nets[result.wager.name] == moved.get(result.wager.name)]
            fitting.append((explained, misreading, supposed))
    if fitting:
        # One misreading is one mistake: the one that accounts for the most bets, and of those the likeliest.
        explained, misreading, believed = max(fitting, key=lambda fit: len(fit[0]))
        reason = explained[-1].reason if explained else ""
        told = misreading.text if reason[:-1] in misreading.text else f"{misreading.text} {reason}"
        mistakes.append(Mistake(misreading.kind, told))
        wrong = [result for result in wrong if result not in explained]
    slips: dict[str, str] = {}
    for result in wrong:
        given = nets[result.wager.name]
        kind, text = (amounts_hidden and _misread_stack(rules, result, given)) or _slip(
            game, position, rules, result, given
        )
        slips[kind] = f"{slips.get(kind, text)} {result.reason}"
    return Diagnosis((*mistakes, *(Mistake(*slip) for slip in slips.items())), believed)


def misread_settlements(game: GameRules, position: Position, rules: Rules) -> Iterator[Settlement]:
    """How the seat would be settled under each of the game's own misreadings, the likeliest first."""
    return (_supposing(game, position, rules, misreading) for misreading in game.misreadings(position, rules.pays))


def nets_of(settlement: Settlement) -> dict[str, Cents]:
    return {result.wager.name: result.net for result in settlement.results}


def working(result: BetResult) -> str:
    """One bet's line of the right answer."""
    label, stake = result.wager.called[0].upper() + result.wager.called[1:], dollars(result.stake)
    if result.working:
        return f"{label}: {result.working}"
    if result.half:
        return f"{label}: take half of {stake}, which is {dollars(-result.net)}"
    if result.odds <= 0:
        award = result.wager.placed is Placed.NEVER
        return f"{label}: nothing due" if award else f"{label}: {'take' if result.odds else 'push'} {stake}"
    exact = payout(result.stake, result.odds)
    if result.commission:
        odds = result.odds / (1 - result.commission)
        won = payout(result.stake, odds)
        less = f"less {dollars(won - result.net)} commission = {dollars(result.net)}"
        return f"{label}: {stake} at {spell_odds(odds)} = {dollars(won)}, {less}"
    cut = f", {'cut' if result.net < exact else 'made up'} to {dollars(result.net)}" if exact != result.net else ""
    return f"{label}: {stake} at {spell_odds(result.odds)} = {dollars(exact)}{cut}"


def shortcuts(results: Iterable[BetResult]) -> list[str]:
    """How a dealer works out each of these payouts, of those that need working out."""
    at_odds = (result for result in results if not (result.prize or result.wager.summed))
    won = (result for result in at_odds if result.net > 0 and (result.odds != EVEN or result.commission))
    return list(
        dict.fromkeys(f"Shortcut for {shortcut(r.odds / (1 - r.commission), r.stake, r.commission)}" for r in won)
    )


def _misreadings(
    game: GameRules, position: Position, rules: Rules, calls: Reading, truth: Reading
) -> Iterator[Misreading]:
    yield from game.misreadings(position, rules.pays)
    if wrong := [name for name, said in calls.items() if truth[name] != said]:
        said = " and ".join(f"“{title(calls[name]).lower()}”" for name in wrong)
        kind = "hand_misread" if "hand" in wrong else "dealer_misread"
        yield Misreading(kind, f"You called {said}, but this is {game.describe(position)}.", {**truth, **calls})


def _supposing(game: GameRules, position: Position, rules: Rules, misreading: Misreading) -> Settlement:
    settlement = game.settle(position, rules.pays, misreading.reading)
    results = []
    for result in settlement.results:
        odds = misreading.odds.get(result.wager.name, result.odds)
        commission = result.commission if odds == result.odds else NO_COMMISSION
        results.append(result._replace(odds=odds, net=payout(result.stake, odds), commission=commission))
    paid = game.as_paid(position, rules, settlement._replace(results=tuple(results)))
    nets = {bet: payable(net, rules.house.rack) if net > 0 else net for bet, net in misreading.nets.items()}
    return paid._replace(
        results=tuple(each._replace(net=nets.get(each.wager.name, each.net)) for each in paid.results)
    )


def _misread_stack(rules: Rules, due: BetResult, given: Cents) -> tuple[str, str] | None:
    """The right odds, paid on what the bet's chips were taken for."""
    rack, colours = rules.house.rack, COLOUR_SETS[rules.house.chip_colours]
    if due.net <= 0 or given <= 0 or due.prize:
        return None
    slip = chips.misreading(
        stack_of(due.stake, rack), given, rack, lambda bet: payable(payout(bet, due.odds), rack), colours
    )
    return slip and (slip.kind, f"You read the {dollars(due.stake)} bet as {dollars(slip.amount)}. {slip.text}")


def _slip(game: GameRules, position: Position, rules: Rules, due: BetResult, given: Cents) -> tuple[str, str]:
    """The likeliest cause of one wrong bet on a hand that was read rightly."""
    bet, exact = due.wager.name, payout(due.stake, due.odds)
    if due.marked and given in (exact, due.net - due.marked):
        return "commission_taken_at_once", "This house marks its commission, so nothing comes out of the payout."
    if due.commission and given > 0 and {given, due.net} <= rounded_each_way(due):
        return "rounding", f"The commission is wrongly rounded: {dollars(due.net)} is due."
    if given == exact:
        cap = rules.house.maximum_payout
        if cap and game.settle(position, rules.pays).winnings > cap:
            return "maximum_missed", "You paid past the maximum payout."
        return "rounding", "You paid an amount that the rack cannot make."
    for other in paytable.built_in(game.pay_form):
        remembered = game.settle(position, rules.pays.remembered_as(other))
        if any(result.wager.name == bet and result.net == given for result in remembered.results):
            return "other_table", f"That is how the {other.name} table settles it, not this one."
    signs = ((due.net > 0) - (due.net < 0), (given > 0) - (given < 0))
    if signs in _WRONG_RULINGS:
        return _WRONG_RULINGS[signs]
    for line, odds in game.lines_for(due.wager, rules.pays).items():
        if payout(due.stake, odds) == given:
            return "wrong_line", f"You paid {spell_odds(odds)}, which is the {title(line).lower()} line."
    for line, prize in rules.pays.prizes.get(due.wager.section or bet, {}).items():
        if int(prize.amount(due.stake, position.meters)) == given:
            return "wrong_line", f"You paid {prize}, which is the {title(line).lower()} line."
    if abs(given - exact) == due.stake and not due.prize:
        return "for_instead_of_to", "Odds are “to”, not “for”: the stake stays, and is no part of the payout."
    return "arithmetic", f"Check the arithmetic: {dollars(due.net)} is due, not {dollars(given)}."
