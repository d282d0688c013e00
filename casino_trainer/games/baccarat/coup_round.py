"""A coup at a table that may mark its commission: what each seat owes lasts from coup to coup."""

from typing import Any

from casino_trainer.core.money import Cents, dollars
from casino_trainer.engine import acts
from casino_trainer.engine.house.commission import COLLECT_COMMISSION, Commission
from casino_trainer.engine.house.house_round import HouseRound
from casino_trainer.engine.house.procedure import settling_order
from casino_trainer.engine.house.table_top import TableTop
from casino_trainer.engine.table_rules import Rules

OWED, LEAVING = "owed", "leaving"  # in the stakes: each seat's box before the coup, and who goes after it


def is_marked(rules: Rules) -> bool:
    return rules.house.marks_commission and bool(rules.pays.rules["commission"])


class CoupRound(HouseRound):
    def side_tasks(self) -> list[acts.Task]:
        return [COLLECT_COMMISSION] if is_marked(self.rules) else []

    def closing_acts(self) -> list[acts.Act]:
        boxes = self._boxes_after()
        seats = [seat for seat in self._settling_up() if boxes[seat]]
        if not (seats and is_marked(self.rules)):
            return []
        why = "The shoe is over" if self._ends_the_shoe else "This player is leaving"
        leaving = () if self._ends_the_shoe else seats
        return [
            *(acts.Decide(seat, "Leaving", lasts=True) for seat in leaving),
            acts.Chore(None, COLLECT_COMMISSION),
            *(Commission(s, boxes[s], True, f"{why}, and the box shows {dollars(boxes[s])}.") for s in seats),
        ]

    def sequel(self) -> dict[str, Any]:
        if not is_marked(self.rules):
            return {}
        return {OWED: [0 if seat in self._settling_up() else owed for seat, owed in enumerate(self._boxes_after())]}

    def before_the_deal(self) -> TableTop:
        top = super().before_the_deal()
        top.owed = self._boxes_before() if is_marked(self.rules) else []
        if self._ends_the_shoe:
            top.do(acts.CutCard(None))
        return top

    @property
    def _ends_the_shoe(self) -> bool:
        """Whether the cut card came out in the coup before."""
        cut = self.shuffler.cut
        return bool(cut and self.shuffler.size - self.table.stakes.get("used", 0) < cut.behind)

    def _settling_up(self) -> list[int]:
        leaving = self.table.stakes.get(LEAVING, ())
        return [seat for seat in settling_order(self) if self._ends_the_shoe or seat in leaving]

    def _boxes_before(self) -> list[Cents]:
        """A new shoe begins with empty boxes, and so does a seat that has just been taken."""
        owed = () if self.table.stakes.get("used") == 0 else self.table.stakes.get(OWED, ())
        return [owed[seat] if seat < len(owed) else 0 for seat in self.seats]

    def _boxes_after(self) -> list[Cents]:
        return [owed + self.as_paid(seat).marked for seat, owed in enumerate(self._boxes_before())]
