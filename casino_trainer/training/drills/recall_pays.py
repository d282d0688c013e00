"""Recall the pay table, with the placard hidden."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from casino_trainer.core.money import Cents, Odds, dollars, payout, spell_odds
from casino_trainer.engine import paytable
from casino_trainer.engine.paytable import PayTable, spoken, title
from casino_trainer.engine.views import Spot, TableView
from casino_trainer.games import AnyGame, house_game
from casino_trainer.training.drills.drill import HouseDrill, mispaid
from casino_trainer.training.prompts import Answer, Ruling, ruling_for
from casino_trainer.training.question import Deal, Mistake, Question, Request, Verdict


class RecallPays(HouseDrill):
    """`detail`: the `section` and `line`. The bet is as small as can be, so that the answer is the odds."""

    skill = "recall_pays"
    title = "Recall the pay table"
    blurb = "Pay a line of the table from memory, with the placard hidden."
    pace_ms = 3_000

    @classmethod
    def topics(cls, game: AnyGame) -> Sequence[str]:
        return tuple(_lines(paytable.built_in(house_game(game).pay_form)[0]))

    @classmethod
    def pose(cls, request: Request) -> Sequence[Question]:
        if not _lines(request.rules.pays):  # a table with even money only has nothing to recall
            usual = paytable.built_in(house_game(request.game).pay_form)[0]
            request = request._replace(rules=replace(request.rules, paytable=usual))
        lines = _lines(request.rules.pays)
        section, line = lines.get(request.topic or "") or request.chance.choice(list(lines.values()))
        return [cls(Deal(request.game, request.rules), {"section": section, "line": line})]

    @property
    def heading(self) -> str:
        bet = f"{dollars(self._stake)} {self._called(self._section)}"
        return f"{spoken(self._line)}: what does the table pay on a {bet}?"

    @property
    def prompts(self) -> tuple[Ruling]:
        return (Ruling("pays", "Pays", self._stake),)

    @property
    def topic(self) -> str:
        return _topic(self.deal.rules.pays, self._section, self._line)

    def view(self) -> TableView:
        legend, bet = f"Pay table: {self.deal.rules.pays.name}", Spot("pays", "Bet", self._stake)
        return TableView(self.game.name, legend, pots=(bet,), notice=title(self._line))

    def key(self) -> Answer:
        return {"pays": ruling_for(payout(self._stake, self._odds))}

    def working(self) -> Iterable[str]:
        """The line with its neighbours, since a table is remembered as a ladder."""
        lines = list(self.deal.rules.pays.sections[self._section].items())
        place = lines.index((self._line, self._odds))
        return [f"{title(line)}: {spell_odds(odds)}" for line, odds in lines[max(0, place - 1) : place + 2]]

    def faults(self, answer: Answer) -> Verdict:
        due, given = payout(self._stake, self._odds), self.prompts[0].net(answer["pays"])
        kind, text = self._slip(Odds(given, self._stake))
        right = f"pays {spell_odds(self._odds)}" if self._odds else "pushes"
        mistakes = [Mistake(kind, f"{text} {spoken(self._line)} {right} here.".strip())] if given != due else []
        return mispaid(mistakes, [due], [given])

    def _slip(self, given: Odds) -> tuple[str, str]:
        table, section, line = self.deal.rules.pays, self._section, self._line
        for other in paytable.built_in(self.game.pay_form):
            if other.sections.get(section, {}).get(line) == given:
                return "other_table", f"That is the {other.name} table."
        if not self._odds:
            return ("push_paid", "You paid a push.") if given > 0 else ("push_taken", "You took a push.")
        order = list(table.sections[section])
        for near in sorted(order, key=lambda near: abs(order.index(near) - order.index(line))):
            if table.odds(section, near) == given:
                return "wrong_line", f"That is the {title(near).lower()} line."
        for bet, lines in table.sections.items():
            if lines.get(line) == given:
                return "other_bets_odds", f"That is what it pays on the {self._called(bet)}."
        if given > 0 and abs(given - self._odds) == 1:
            return "for_instead_of_to", "Odds are “to”, not “for”: the stake is no part of the payout."
        return "odds_forgotten", ""

    def _called(self, section: str) -> str:
        paid = [wager.called for wager in self.game.wagers if section in (wager.name, wager.section)]
        if len(paid) == 1:
            return paid[0]
        return f"{title(section)} bet" if paid else "main bet"

    @property
    def _section(self) -> str:
        return str(self.detail["section"])

    @property
    def _line(self) -> str:
        return str(self.detail["line"])

    @property
    def _odds(self) -> Odds:
        return self.deal.rules.pays.sections[self._section][self._line]

    @property
    def _stake(self) -> Cents:
        rack = self.deal.rules.house.rack
        return self._odds.denominator * (1_00 if 1_00 in rack else rack[0])


def _lines(table: PayTable) -> dict[str, tuple[str, str]]:
    return {_topic(table, bet, line): (bet, line) for bet, lines in table.sections.items() for line in lines}


def _topic(table: PayTable, section: str, line: str) -> str:
    return line if section == "main" or len(table.sections) == 1 else f"{section}_{line}"
