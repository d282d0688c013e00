"""Baccarat's phases: the burn after a shuffle, and the third cards."""

from casino_trainer.core.cards import cards_in_words, show
from casino_trainer.engine.acts import Announce, Burn
from casino_trainer.engine.house.house_table import HouseTable
from casino_trainer.engine.house.phases import HousePhase
from casino_trainer.engine.wagers import Call
from casino_trainer.games.baccarat.coup import (
    BANKER,
    BANKER_DRAWS_AGAINST,
    PLAYER,
    banker_draws,
    is_natural,
    player_draws,
    points,
    total,
)

THIRD_CARD = {
    side: Call(
        f"{side}_third_card", side.capitalize(), ("stands", "draws"), side, f"say whether {side.capitalize()} draws"
    )
    for side in (PLAYER, BANKER)
}


class BurnAfterShuffle(HousePhase):
    """Show one card, and burn as many as it counts. A face card counts ten."""

    def play(self, table: HouseTable) -> None:
        if table.stakes.get("used") == 0:
            shown = table.shuffler.deliver(1, "burn")
            burnt = table.shuffler.deliver(points(shown[0]) or 10, "burn")
            table.shuffler.discard(shown + burnt)
            words = f"A new shoe: {show(shown)} shows, and the dealer burns {cards_in_words(len(burnt))}."
            table.acts.append(Burn(None, shown + burnt, words=words))


class ThirdCards(HousePhase):
    def play(self, table: HouseTable) -> None:
        player, banker = total(table.shared[PLAYER]), total(table.shared[BANKER])
        draws, third = player_draws(player, banker), None
        _call(table, PLAYER, draws, player_rule(player, banker))
        if draws:
            third = points(table.shared[PLAYER][-1])
        if not is_natural(player, banker):
            _call(table, BANKER, banker_draws(player, banker, third), banker_rule(banker, third))
        table.watch_for_the_cut_card()


def player_rule(player: int, banker: int) -> str:
    if is_natural(player, banker):
        return f"A natural {max(player, banker)} stops all drawing."
    return f"Player has {player}, and draws on 0 to 5 only."


def banker_rule(banker: int, third: int | None) -> str:
    if third is None:
        return f"Player stood, so Banker, who has {banker}, draws on 0 to 5 only."
    against = BANKER_DRAWS_AGAINST[banker]
    if len(against) in (0, 10):
        return f"On {banker}, Banker {'always' if against else 'never'} draws."
    when = "anything but an 8" if banker == 3 else f"{against[0]} to {against[-1]}"
    return f"On {banker}, Banker draws when Player's third card is {when}. It counts {third}."


def _call(table: HouseTable, side: str, draws: bool, rule: str) -> None:
    said = "draws" if draws else "stands"
    table.acts.append(Announce(side, THIRD_CARD[side], said, rule, words=f"{side.capitalize()} {said}."))
    if draws:
        table.deal_to_shared(side, 1, up=1, sideways=True)
