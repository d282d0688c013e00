"""The lessons that come with a game's side bets."""

from collections.abc import Iterator

from casino_trainer.engine import paytable
from casino_trainer.engine.glossary import Term
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.lesson import Example, Lesson, LessonStep, Show, Try, Watch, spots
from casino_trainer.engine.table_rules import Rules
from casino_trainer.engine.views import TablePart
from casino_trainer.engine.wagers import ENVY
from casino_trainer.games.side_bets.collected import PROGRESSIVE
from casino_trainer.games.side_bets.envy_quiz import ENVY_ROUND, FindEnvy
from casino_trainer.games.side_bets.jackpot_quizzes import (
    FOR_ONE,
    METER_SHARE,
    SHORT_ODDS,
    SMALL_WIN,
    TAXED,
    PayProgressive,
    TaxForm,
)

TERMS = (
    Term("sensor", "A betting spot with a lamp, which remembers a bet after its chip is collected.", everyday=True),
)

_ON_SENSORS = ("sensors_not_locked", "sensors_not_collected", "to_instead_of_for")
_BY_THE_TABLE = (
    "bonus_not_paid",
    "bonus_lost_on_fold",
    "folded_bet_paid",
    "bonus_on_wrong_cards",
    "mini_royal_missed",
    "flat_prize_multiplied",
    "flat_prize_changed",
    "straight_missed",
    "low_straight_missed",
    "straight_wrapped",
    "straight_flush_missed",
    "straight_flush_imagined",
    "flush_missed",
    "flush_imagined",
)


def lessons_with(game: HouseGame) -> list[Lesson]:
    """Those on a bet that no table of the game offers are left out."""
    sections = {section for table in paytable.built_in(game.pay_form) for section in table.sections}
    taught = {PROGRESSIVE: _PROGRESSIVES, ENVY: _ENVY}
    return [*(lesson for section, lesson in taught.items() if section in sections), _AT_THIS_TABLE]


def _dealing_a_jackpot(game: HouseGame, rules: Rules) -> Iterator[LessonStep]:
    for bet in (bet for bet in game.offered(rules.pays) if bet.name == PROGRESSIVE):
        topic = list(bet.traps)[1]
        yield Watch(Example(topic, bets={PROGRESSIVE: 1}), seats=2)
        yield Try("deal_round", topic, helped=True, seats=3)


def _this_tables_bets(game: HouseGame, rules: Rules) -> Iterator[LessonStep]:
    """The bets that the default table lacks, of which the game's own lessons say nothing."""
    usual = game.offered(paytable.built_in(game.pay_form)[0])
    for bet in (bet for bet in game.offered(rules.pays) if bet not in usual and bet.traps):
        mistakes = (*_BY_THE_TABLE, *(_ON_SENSORS if bet.wagers[0].collected else ()))
        *rarer, commonest = topics = list(bet.traps)
        text = bet.rules_card(rules.pays)
        yield Show(text, Example(commonest), "bets", spots(bet.name), mistakes=mistakes, topics=tuple(topics))
        win = bet.wagers[bet.wagers[0].collected].name
        for topic in (commonest, *rarer[:2]):
            yield Show(f"The {bet.wagers[0].called} wins. {{reason[{win}]}}", topic, point=spots(win))
        yield Try("settle_seat", commonest, helped=True)
        yield Try("settle_seat", rarer[-1] if rarer else commonest)


_METER, _PLACARD = (TablePart("meter"),), (TablePart("placard"),)
_PROGRESSIVES = Lesson(
    "progressive",
    "The progressive",
    "A small fixed bet that you collect first, paid “for 1” or from a meter.",
    (
        Show(
            "Some tables have a progressive: a small fixed bet, made on a *sensor*. Once betting is closed, lock "
            "the sensors with K. Then put their chips in the rack with R, and only then deal. A lit sensor shows "
            "who is in.",
            Example(FOR_ONE, skill=PayProgressive.skill),
            point=spots(PROGRESSIVE),
            mistakes=_ON_SENSORS[:2],
        ),
        Show(
            "It pays “for 1”, because the bet is already gone. Hand over just what is printed, and no chip for "
            "the bet itself. So 9 for 1 leaves the player up 8, as 8 to 1 would.",
            Example(FOR_ONE, skill=PayProgressive.skill),
            point=_PLACARD,
            mistakes=("to_instead_of_for",),
        ),
        Try(PayProgressive.skill, FOR_ONE, helped=True),
        Show(
            "The top hands win a share of the meter. For 10%, move the point one place to the left. The share "
            "does not grow with the bet. Always call the floor first, and leave the cards where they are.",
            Example(METER_SHARE, skill=PayProgressive.skill),
            point=_METER,
            mistakes=("meter_share_wrong",),
        ),
        Try(PayProgressive.skill, METER_SHARE),
        Try(PayProgressive.skill, FOR_ONE),
        Show(
            "A tax form takes two tests, on each bet alone. The win must reach the year's threshold, and be at "
            "least 300 times the bet.",
            Example(TAXED, skill=TaxForm.skill),
        ),
        Show("A large win at shorter odds needs no form.", Example(SHORT_ODDS, skill=TaxForm.skill)),
        Show("Nor does a small win, however long the odds.", Example(SMALL_WIN, skill=TaxForm.skill)),
        *(Try(TaxForm.skill, topic) for topic in (SHORT_ODDS, TAXED)),
        _dealing_a_jackpot,
    ),
)
_ENVY = Lesson(
    "envy-round",
    "Paying Envy",
    "A flat sum to the other players when one holds a top hand.",
    (
        Show(
            "Envy pays the other players when one has a top hand. Each who made the bet gets the flat sum on the "
            "Envy table, once for each such hand, whatever became of their own.",
            Example(ENVY_ROUND, skill=FindEnvy.skill),
            point=(TablePart("placard", name="Envy"),),
            mistakes=("envy_missed", "envy_paid_once", "flat_prize_multiplied"),
        ),
        Show(
            "Some seats get nothing. Nobody envies their own hand, and a player who did not make the bet, or "
            "made less than the table asks, is not owed.",
            Example(ENVY_ROUND, skill=FindEnvy.skill),
            mistakes=("envy_on_own_hand", "envy_without_bet", "envy_on_small_bet"),
        ),
        Try(FindEnvy.skill, ENVY_ROUND, helped=True),
        Show(
            "Envy comes last. Leave the Envy hand face up, and finish every seat. Then press V, and go round the "
            "table once more.",
            Example(ENVY_ROUND, skill=FindEnvy.skill),
            mistakes=("envy_hand_cleared",),
        ),
        Try(FindEnvy.skill, ENVY_ROUND),
    ),
)
_AT_THIS_TABLE = Lesson(
    "more-side-bets", "This table's other bets", "The side bets that this pay table adds.", (_this_tables_bets,)
)
