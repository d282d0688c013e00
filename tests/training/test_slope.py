import pytest

from casino_trainer.engine.table_rules import House
from casino_trainer.games import find_game, house_games, rules_for
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.drills.house_deals import deal_house
from casino_trainer.training.flow.question_flow import QuestionFlow, Stage
from casino_trainer.training.ladder import Climb, levels
from casino_trainer.training.level_course import LevelCourse
from casino_trainer.training.level_flow import LevelFlow, Stint
from casino_trainer.training.question import Past
from casino_trainer.training.slope import slope, steps_earned
from tests.flow_kit import Onlooker
from tests.practice_kit import GAME, Pupil, request

LEVELS = {level.title: level for level in levels(GAME)}


@pytest.fixture
def pupil(home):
    with Log.open(home / "log.db") as log:
        yield Pupil(log)


def practising(pupil, title, stint=None, gentle=True):
    sitting = pupil.sitting(LEVELS[title].mode)
    return Onlooker(
        LevelFlow(sitting, LevelCourse(LEVELS[title], request(), sitting.climb(GAME), gentle=gentle), stint)
    )


def bets(deal):
    return [amount for seat in deal.played.stakes["bets"] for amount in seat.values()]


def test_a_beginner_s_table_has_one_seat_small_bets_and_the_house_s_real_rules():
    course = LevelCourse(LEVELS["A full table"], request(), Climb(GAME), gentle=True)
    dealt = [course([])[-1] for _ in range(40)]
    assert {amount for question in dealt for amount in bets(question.deal)} == {5_00, 10_00}
    assert {(len(question.deal.round.seats), question.deal.rules.house, question.eased) for question in dealt} == {
        (1, House(), True)
    }
    assert not [question for question in dealt if "joker" in question.topic]


@pytest.mark.parametrize(
    ("house", "amounts"),
    [
        (House(table_minimum=25_00), range(25_00, 50_01, 5_00)),
        (House(table_minimum=2_00, table_maximum=3_00), (2_00, 3_00)),
    ],
)
def test_small_bets_keep_to_the_house_s_limits(house, amounts):
    asked = request()._replace(rules=rules_for(GAME, house=house), bet_sizes="small")
    assert {amount for _ in range(10) for amount in bets(deal_house(asked, 6)[0])} <= set(amounts)


@pytest.mark.parametrize("game", [*house_games(), find_game("archie")], ids=lambda game: game.id)
def test_every_step_of_every_level_can_be_dealt_and_answered(game):
    for level in levels(game):
        for step in slope(game, level.skill):
            questions = step.pose(level.skill, request(game))
            assert questions and all(each.eased and each.grade(each.key()).right for each in questions)


def test_a_mistake_costs_a_point_but_never_a_step():
    def earned(marks, ms=9000):
        answers = [Past(GAME.id, "name_hand", "", "drill", mark == "+", ms, "typed", 0) for mark in marks]
        return steps_earned(LEVELS["Name the hand"].skill, answers)

    assert [earned(marks) for marks in ("+++++", "++++++", "+++++-+", "++++++---")] == [0, 1, 0, 1]
    assert earned("+++", ms=1000) == 1
    assert earned("+--+-+-++-" * 5, ms=300) == 0  # one key, pressed quickly at every hand


def test_the_clock_comes_last_and_a_pass_is_told_on_the_spot(pupil):
    seen, remarks = practising(pupil, "Name the hand"), []
    for _ in range(6):
        assert "Warm-up" in seen.shown.score and " s" not in seen.shown.last.text.replace(" small", "")
        pupil.answer(seen)
        remarks.append(seen.shown.last.text)
    assert remarks[2::3] == ["✓ Earned: rare hands and traps", "✓ Earned: the clock, and every answer counts"]
    for _ in range(11):
        assert not pupil.answer(seen).eased
    assert seen.shown.score.startswith("11 of your last 11 right")
    pupil.answer(seen)
    assert (seen.flow.stage, seen.shown.heading.text) == (Stage.EXPLAINING, LEVELS["Name the hand"].passed_words)
    seen.press("\n")
    assert "Take, push or pay" in seen.recap.detail
    assert [past.eased for past in pupil.log.history(pupil.id)] == [True] * 6 + [False] * 12
    assert not verify(pupil.log).mismatches


def test_any_sitting_tells_of_a_pass_and_advises_from_every_answer(pupil, monkeypatch):
    level, sitting = LEVELS["Name the hand"], pupil.sitting("drill")
    sitting.change_course(lambda history: level.skill.pose(request()))
    seen = Onlooker(QuestionFlow(sitting, GAME))
    for _ in range(12):
        pupil.answer(seen)
    assert seen.shown.last.text == level.passed_words
    monkeypatch.setattr("casino_trainer.training.sitting.HISTORY", 1)
    later = practising(pupil, "Read a stack")
    later.press("\x1b")
    assert "Take, push or pay" in later.recap.detail


def test_bets_lose_their_labels_at_an_unguided_table_once_stacks_can_be_read(pupil):
    assert not practising(pupil, "A full table at pace").shown.tabletop.amounts_hidden
    seen = practising(pupil, "Read a stack", gentle=False)
    for _ in range(12):
        pupil.answer(seen)
    assert practising(pupil, "Deal on your own").shown.tabletop.amounts_hidden


@pytest.mark.parametrize(("stint", "answers"), [(Stint(answers=4), 4), (Stint(minutes=0.25), 5)])
def test_a_stint_ends_by_itself(pupil, stint, answers):
    seen = practising(pupil, "Name the hand", stint)
    while not seen.recap:
        pupil.answer(seen)
    assert (seen.flow.sitting.tally.answers, seen.flow.completed) == (answers, True)


def test_a_review_deals_each_of_its_topics_once(pupil):
    seen = practising(pupil, "Name the hand", Stint(topics=["five_aces", "flush"]), gentle=False)
    assert {pupil.answer(seen).topic for _ in range(2)} == {"five_aces", "flush"} and seen.recap
