"""Exact values as people read them."""

from fractions import Fraction

from casino_trainer.analyzer.solver import BetAnalysis, StrategyCard
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import title

EXCEPTIONS_HEADING = "Costliest exceptions"
_OUTCOME_LABELS = {"fold_first": "Fold at once", "fold_second": "Fold after one draw"}
# Behind a chart's cell, by its first letter. They are pale, so that dark letters read on them and in print.
CELL_COLOURS = {"H": "#ffffff", "S": "#f6e38d", "D": "#a9dcb0", "P": "#a9cdf0", "R": "#f0b3ad"}


def decimal(value: Fraction | float, places: int = 6, *, signed: bool = False) -> str:
    """Rounded from the exact value, since a float has too few digits for a jackpot's return."""
    whole, part = divmod(abs(round(Fraction(value) * 10**places)), 10**places)
    sign = "-" if value < 0 else "+" * (signed and value > 0)
    return f"{sign}{whole:,}.{part:0{places}}"


def percent(share: Fraction | float, places: int = 4) -> str:
    return decimal(share * 100, places) + "%"


def net_units(net: Fraction) -> str:
    return decimal(net, 3, signed=True).rstrip("0").rstrip(".")


def one_in(probability: Fraction) -> str:
    if not probability:
        return "never"
    return f"1 in {decimal(1 / probability, 1) if probability > 0.01 else format(round(1 / probability), ',')}"


def estimate_note(bet: BetAnalysis) -> str:
    """What goes with an estimated house edge, wherever it is shown. Empty for an exact one."""
    return "" if bet.standard_error is None else _estimate(bet.standard_error)


def _estimate(standard_error: float) -> str:
    return f"an estimate, with a standard error of {decimal(standard_error * 100, 3)} points"


def outcome_label(name: str) -> str:
    return _OUTCOME_LABELS.get(name, title(name))


def card_cost(game: HouseGame, card: StrategyCard) -> str:
    if not card.cost:
        return "Following this card is best play."
    cost = percent(card.cost, 3) if card.cost >= 1e-5 else "under 0.001%"
    error = f": {_estimate(card.standard_error)}" if card.standard_error else ""
    return f"Following this card costs {cost} of the {game.wager(game.base).called} against best play{error}."


def card_title(game: HouseGame, card: StrategyCard) -> str:
    return f"{game.name} strategy for beginners" if card.edition == "beginner" else f"{game.name} strategy"


def card_exceptions(game: HouseGame, card: StrategyCard) -> list[str]:
    """A sentence for each."""
    base, sentences = game.wager(game.base).called, []
    for section, number, hand, better, cost in card.exceptions:
        line = f"{section}, line {number}" if len(card.sections) > 1 else f"Line {number}"
        loss = decimal(cost, 2) if cost >= 0.005 else "under 0.01"
        sentences.append(f"{line}: with {hand} it is better to {better}, by {loss} times the {base}.")
    return sentences
