"""Dealing at a table with a progressive, and the drills and lessons that go with it."""

from dataclasses import replace

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.engine import paytable
from casino_trainer.engine.house.approvals import tax_test
from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_house_game, house_games, rules_for
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.course import topics_for
from casino_trainer.training.dealing.dealer_moves import DealerMove
from casino_trainer.training.lessons.lesson_flow import LessonFlow
from casino_trainer.training.lessons.syllabus import find_lesson, step_for_mistake, step_for_topic
from casino_trainer.training.play.player_money import Bets
from casino_trainer.training.question import Attempt, Request
from casino_trainer.training.skills import SKILLS
from tests.deal_kit import right_moves
from tests.flow_kit import Onlooker
from tests.games.test_conformance import check_fits_the_window, spoiled
from tests.lesson_kit import play_through

STUD = find_house_game("mississippi-stud")
RULES = rules_for(STUD, "PA Progressive A", House(irregular_one_in=0))
WITH_MORE_BETS = [
    pytest.param(game, table, id=f"{game.id}-{table.key}")
    for game in house_games()
    for table in paytable.built_in(game.pay_form)
    if (game.traps_at(table).keys() - game.traps or table.prizes) and not table.key.endswith(("-b", "-d"))
]


@pytest.fixture(scope="module")
def jackpot():
    """A straight flush, with one seat that is owed Envy after a fold and one that did not bet."""
    request = Request(STUD, RULES, Chance(1), Players(), "progressive_straight_flush", 5)
    while True:
        (question,) = SKILLS["deal_round"].pose(request)
        round_ = question.deal.round
        owed = [seat for seat in round_.seats if round_.envy_owed(seat)]
        if len(owed) == 3 and round_.folds.keys() & owed and round_.envied_seats() != [0]:
            return question


def kinds(question, moves):
    return [mistake.kind for mistake in question.grade({"moves": [move.to_data() for move in moves]}).mistakes]


def changed(moves, name, seat, value):
    return [move._replace(value=value) if (move.name, move.seat) == (name, seat) else move for move in moves]


def test_the_sensors_are_locked_and_collected_before_the_deal(jackpot):
    moves = right_moves(jackpot)
    assert [move.name or move.verb for move in moves[:4]] == ["close", "lock", "collect", "deal"]
    assert kinds(jackpot, moves) == []
    assert kinds(jackpot, [moves[0], moves[3], *moves[1:]]) == ["sensors_not_locked"]
    assert kinds(jackpot, [*moves[:2], moves[3], *moves[2:]]) == ["sensors_not_collected"]
    seat = jackpot.refereed({"moves": [move.to_data() for move in moves[:3]]}).view().seats[jackpot.detail["trap"]]
    assert [(spot.amount, spot.note) for spot in seat.spots if spot.name == "progressive"] == [(0, "$1 lit")]


def test_a_share_of_the_meter_needs_the_floor_and_is_worked_out(jackpot):
    moves, holder = right_moves(jackpot), jackpot.detail["trap"]
    (meter,) = jackpot.view().meters
    assert DealerMove("settle", holder, "progressive_win", meter // 10) in moves
    assert moves[moves.index(DealerMove("floor")) + 1].name == "tax_form"
    assert kinds(jackpot, changed(moves, "progressive_win", holder, meter)) == ["meter_share_wrong"]


def test_envy_is_paid_last_to_every_other_seat_that_bet(jackpot):
    moves, round_, holder = right_moves(jackpot), jackpot.deal.round, jackpot.detail["trap"]
    betting = [seat for seat in round_.seats if "progressive" in round_.position(seat).bets]
    (idle,) = set(round_.seats) - set(betting)
    assert [move.name or move.verb for move in moves[-7:]] == [*["envy"] * 6, "clear"]
    assert {move.seat for move in moves[-6:-1] if move.value == 300_00} == set(betting) - {holder}
    folded = next(seat for seat in round_.folds if seat in betting)
    assert kinds(jackpot, changed(moves, "envy", folded, "push")) == ["envy_missed"]
    assert kinds(jackpot, changed(moves, "envy", holder, 300_00)) == ["envy_on_own_hand"]
    assert kinds(jackpot, changed(moves, "envy", idle, 300_00)) == ["envy_without_bet"]
    paid = next(place for place, move in enumerate(moves) if (move.name, move.seat) == ("progressive_win", holder))
    assert kinds(jackpot, [*moves[: paid + 1], moves[-1], *moves[paid + 1 :]]) == ["envy_hand_cleared"]


def test_for_one_is_told_from_to_one():
    request = Request(STUD, RULES, Chance(1), Players(), "progressive_flush", 1)
    (question,) = SKILLS["settle_seat"].pose(request)
    assert question.key()["progressive_win"] == 40_00
    for paid in (39_00, 41_00):
        verdict = question.grade({**question.key(), "progressive_win": paid})
        assert [mistake.kind for mistake in verdict.mistakes] == ["to_instead_of_for"]
        assert verdict.overpaid + verdict.underpaid == 1_00


@pytest.mark.parametrize(
    ("stake", "won", "settings", "needed"),
    [
        (5, 5000, {}, True),
        (5, 2000, {}, True),
        (100, 20_000, {}, False),
        (100, 30_000, {}, True),
        (1, 1999, {}, False),
        (1, 999, {"tax_form_from": 600_00, "tax_form_year": 2025}, True),
        (5, 5000, {"tax_form_from": None}, False),
        (5, 5000, {"currency": "£"}, False),
    ],
)
def test_a_tax_form_takes_both_tests(stake, won, settings, needed):
    assert tax_test(stake * 100, won * 100, House.from_data(House(**settings).to_data()))[0] is needed


def test_a_player_bets_the_progressive_at_its_one_size():
    bets = Bets(STUD, RULES)
    bets.choose("progressive")
    sizes = []
    for change in (lambda: bets.step(1), lambda: bets.add(25_00), lambda: bets.step(-1)):
        change()
        sizes.append(bets.placed.get("progressive"))
    assert sizes == [1_00, 1_00, None]


def test_paying_from_memory_at_another_table_is_named():
    game = find_house_game("three-card-poker")
    request, tables = Request(game, rules_for(game), Chance(3), Players()), set()
    for _ in range(8):
        (question,) = SKILLS["changed_placard"].pose(request)
        tables.add(posted := question.deal.rules.pays)
        usual = game.settle(question.deal.round.position(0), posted.remembered_as(request.rules.pays))
        ((bet, right),) = question.key().items()
        by_memory = next(result.net for result in usual.results if result.wager.name == bet)
        if posted != request.rules.pays:
            assert by_memory != right
            assert not question.grade({bet: by_memory}).right
    assert len(tables) > 3


@pytest.mark.parametrize(("game", "table"), WITH_MORE_BETS)
def test_a_table_with_more_bets_is_dealt_logged_and_taught(game, table, tmp_path):
    rules, chance = replace(rules_for(game, house=House(irregular_one_in=2)), paytable=table), Chance(table.key)
    request, attempts, slips = Request(game, rules, chance, Players(), seats=3), [], set()
    extra = [
        topic
        for topic in topics_for(SKILLS["deal_round"], request)
        if topic in game.traps_at(table).keys() - game.traps
    ]
    for name in ("deal_round", "settle_seat", "take_push_pay", "bonus_amount", "check_table", "procedure_call"):
        for topic in (None, None, *extra) if name in ("deal_round", "settle_seat") else (None, None):
            for question in SKILLS[name].pose(request._replace(topic=topic)):
                check_fits_the_window(question)
                for answer, right in ((question.key(), True), (spoiled(question, chance), False)):
                    verdict = question.grade(answer)
                    assert verdict.right == right
                    attempts.append(Attempt(question, answer, verdict, 1500, "typed", 1000.0 + len(attempts)))
                if topic and name == "settle_seat":
                    slips |= {
                        slip.kind for slip in game.misreadings(question.deal.round.position(question.seat), table)
                    }
    with Log.open(tmp_path / "log.db") as log:
        sitting = log.start_sitting(log.add_trainee("Ada").id, "drill", 999.0)
        with log.writing():
            for attempt in attempts:
                log.record(sitting, attempt)
        assert verify(log) == (len(attempts), [])
    assert all(step_for_topic(game, topic, rules) for topic in extra)
    assert [kind for kind in sorted(slips) if not step_for_mistake(game, kind, rules=rules)] == []
    taught = "envy-round" if list(table.prizes) == ["envy"] else "progressive"
    for lesson_id in (taught, *(["more-side-bets"] if extra else [])):
        lesson, finished, places = find_lesson(game, f"{game.id}/{lesson_id}", rules), [], set()

        def check(flow, places=places):
            places.add(flow.place)
            assert not flow.slide or (len(flow.slide.headline) <= 110 and len(flow.slide.text) <= 260)

        Onlooker(flow := LessonFlow(lesson, finished.append))
        play_through(flow, check)
        assert (finished, places >= set(range(len(lesson.steps)))) == ([lesson.id], True)
