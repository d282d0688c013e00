from dataclasses import replace

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.engine import paytable
from casino_trainer.engine.table_rules import House
from casino_trainer.games import all_games, find_game, rules_for
from casino_trainer.training.drills.exchanges import BuyIn
from casino_trainer.training.drills.one_seat import NameHand
from casino_trainer.training.ladder import Climb, level_for, levels, standing
from casino_trainer.training.level_course import LevelCourse
from casino_trainer.training.question import Past, Request
from casino_trainer.training.weak_spots import still_to_prove

GAME = find_game("double-draw")
LEVELS = {level.title: level for level in levels(GAME)}
TOP, ALONE = LEVELS["A full table at pace"], LEVELS["Deal on your own"]


def run(level, count=None, topic="flush", right=True, ms=1000, **changes):
    past = Past(level.game.id, level.skill.skill, topic, level.mode, right, ms, "typed", 1, level.guided)
    return [past._replace(**changes)] * (count or level.answers)


def every_level():
    return [past for level in levels(GAME) for past in run(level, max(level.answers, 12), "pair")]


def proofs(but=None):
    wanted = [(level, topic) for level in levels(GAME) for topic in level.topics]
    return [past for level, topic in wanted if (level, topic) != but for past in run(level, level.proof, topic)]


def request(game=GAME, **house):
    return Request(game, rules_for(game, house=House(**house)), Chance(3), Players())


def test_a_newcomer_starts_by_reading_hands():
    place = standing([])
    assert (place.level.skill, place.passed, place.progress, place.status) == (NameHand, 0, 0, "not started")
    assert "Name the hand" in place.advice


def test_guided_rounds_tick_no_drill_that_was_failed_or_never_tried():
    table = LEVELS["A full table"]
    place = standing(run(LEVELS["Recall the pay table"], right=False) + run(table, 36, guided=True))
    assert (place.ticks, place.level.number) == ((table.number,), 1)


@pytest.mark.parametrize("level", [level for level in levels(GAME) if level.guided], ids=lambda level: level.title)
def test_a_level_is_ticked_by_its_own_answers_alone(level):
    assert standing(run(level)).ticks == (level.number,)


def test_a_short_perfect_run_at_pace_tests_out_and_says_so_once():
    first, climb = levels(GAME)[0], Climb(GAME)
    assert [climb.add(past) for past in run(first, 14)] == [*[None] * 11, first, None, None]
    assert not standing(run(first, 12, ms=3001)).ticks
    assert not standing(run(first, 6) + run(first, 1, right=False) + run(first, 11)).ticks


def test_a_level_and_its_drill_have_one_target():
    assert all(level.pace_ms == level.skill.pace_ms for level in levels(GAME) if level.mode == "drill")


@pytest.mark.parametrize("how", [{"guided": True}, {"ms": 10_001}, {"topic": "folded"}, {"game": "let-it-ride"}])
def test_only_unguided_seats_at_pace_in_that_game_pass_the_top_level(how):
    assert TOP.number in standing(run(TOP), GAME).ticks
    assert TOP.number not in standing(run(TOP, **how), GAME).ticks


@pytest.mark.parametrize(
    ("title", "topic"),
    [
        ("A full table at pace", "five_aces"),
        ("Procedure calls", "floor_call"),
        ("Recall the pay table", "straight"),
    ],
)
def test_ready_takes_every_line_trap_and_call(title, topic):
    assert standing(every_level() + proofs()).status == "ready"
    place = standing(every_level() + proofs(but=(LEVELS[title], topic)))
    assert (place.status, place.level.title, place.topics - place.proved) == ("progressing", title, 1)
    assert topic.replace("_", " ") in place.advice


@pytest.mark.parametrize(
    "lapse", [run(TOP, 1, right=False), run(TOP, ms=20_000), run(levels(GAME)[0], 1, right=False)]
)
def test_readiness_lapses_but_levels_stay_passed(lapse):
    place = standing(every_level() + proofs() + lapse)
    assert (place.level, place.status, place.passed) == (TOP, "progressing", len(LEVELS))


def test_each_recent_mistake_lengthens_the_run_that_proves_a_topic():
    assert [still_to_prove(marks, 5) for marks in ([], [True] * 5, [False], [False, False, True])] == [5, 0, 8, 10]
    assert [still_to_prove([True] * 5 + marks, 5) for marks in ([False], [False, True, False])] == [2, 11]
    assert still_to_prove([False] * 30 + [True] * 30, 5) == 0


@pytest.mark.parametrize("game", list(all_games()), ids=lambda game: game.id)
def test_all_that_ready_takes_can_be_dealt(game):
    for level in levels(game):
        for topic in level.topics:
            course = LevelCourse(level._replace(topic=topic), request(game), Climb(game))
            dealt = (question for _ in range(30) for question in course([]))
            assert any(question.topic == topic and question.guided == level.guided for question in dealt), topic


def test_following_the_ladder_leads_to_ready_even_in_a_house_with_no_floor_call():
    history, climb, asked = [], Climb(GAME), request(floor_call=None)
    while (place := climb.standing()).status != "ready":
        assert len(history) < 900
        for question in LevelCourse(place.level, asked, climb)(history):
            facts = (question.skill, question.topic, place.level.mode, True, 1000, "typed", 0, question.guided)
            history.append(Past(GAME.id, *facts))
            climb.add(history[-1])
    assert sum(past.topic == "floor_call" for past in history) >= 8


def ever_ready(seed, weak=None):
    """A simulated learner who is wrong on one topic more often than not, and who grinds at what Ready takes."""
    chance, climb = Chance(seed), Climb(GAME)
    for _ in range(150):
        if (place := climb.standing()).status == "ready":
            return True
        level = place.level
        topics = list(climb.unproved(level)) if level.number in place.ticks else []
        for _ in range(8):
            topic = chance.choice(topics or level.skill.topics(GAME))
            slips = 0.6 if (level.skill, topic) == weak else 0.01
            climb.add(*run(level, 1, topic, chance.fraction() >= slips))
    return False


def test_learners_with_a_planted_weak_spot_are_never_ready_and_others_are():
    spots = [(level.skill, topic) for level in levels(GAME) for topic in level.topics]
    assert not [spot for seed, spot in enumerate(spots) if ever_ready(seed, spot)]
    assert all(ever_ready(seed) for seed in range(5))


def test_practising_a_topic_dwells_on_it():
    course = LevelCourse(level_for(GAME, NameHand, "five_aces"), request(), Climb(GAME))
    assert 30 < sum(course([])[0].topic == "five_aces" for _ in range(60)) < 55


def test_stuck_means_a_long_spell_with_no_improvement():
    def spell(wrong_one_in, level=LEVELS["Name the hand"]):
        return [run(level, 1, right=bool(n % wrong_one_in))[0] for n in range(60)]

    assert standing(spell(4)).status == "progressing"
    assert standing(spell(2) + spell(4)).status == "progressing"
    assert standing(spell(4) * 2).status == "stuck"
    assert "instructor" in standing(spell(4) * 2).advice
    assert standing(spell(4, LEVELS["A full table"]) * 2).status == "stuck"


def test_an_accurate_but_slow_trainee_is_told_so():
    place = standing(run(levels(GAME)[0], ms=6000))
    assert (place.level.number, place.progress) == (1, 0.5)
    assert "6 s" in place.advice


def test_the_ladder_goes_from_reading_a_hand_to_dealing_alone():
    assert [level.skill.skill for level in levels(GAME)] == [
        *("name_hand", "take_push_pay", "recall_pays", "bonus_amount", "read_stack", "build_payout"),
        *("settle_seat", "procedure_call", "deal_round", "settle_seat", "deal_round"),
    ]
    assert (level_for(GAME, BuyIn, None).number, level_for(GAME, BuyIn, None).skill) == (0, BuyIn)


@pytest.mark.parametrize("how", [{"eased": True}, {"hinted": True}])
def test_eased_and_hinted_answers_pass_nothing(how):
    assert not standing([past._replace(**how) for past in every_level()]).ticks


@pytest.mark.parametrize("how", [{"guided": True}, {"ms": 90_001}])
def test_only_unguided_rounds_at_pace_pass_dealing_alone(how):
    assert ALONE.number in standing(run(ALONE)).ticks
    assert ALONE.number not in standing(run(ALONE, **how)).ticks


def test_ready_takes_a_dozen_whole_rounds_and_lapses_with_them():
    others = [past for past in every_level() if past.skill != "deal_round"] + proofs()
    tested_out = standing(others + run(ALONE, 5, "clean_round"))
    assert (tested_out.passed, tested_out.status, tested_out.level) == (len(LEVELS), "progressing", ALONE)
    assert "12 rounds" in tested_out.advice
    ready = others + run(ALONE, 12, "clean_round")
    assert standing(ready).status == "ready"
    assert standing(ready + run(ALONE, 3, "clean_round", right=False)).level == ALONE


def test_an_irregularity_missed_in_a_round_must_be_proved_again():
    place = standing(every_level() + proofs() + run(ALONE, 1, "capped_bet", right=False))
    assert (place.status, place.level.title) == ("progressing", "Procedure calls")
    assert "capped bet" in place.advice


def test_a_learner_who_spoils_most_rounds_is_never_ready():
    known = [past for past in every_level() if past.skill != "deal_round"] + proofs()
    for seed in range(10):
        chance, climb = Chance(seed), Climb(GAME, known)
        for _ in range(60):
            climb.add(*run(ALONE, 1, "clean_round", chance.fraction() >= 0.6))
            assert climb.standing().status != "ready"


def test_a_line_that_the_house_s_table_lacks_is_dealt_under_one_that_has_it_with_the_house_s_rules():
    asked = request(settle_from_right=False)
    table = asked.rules.pays.to_data()
    del table["bonus"]["two_pair"]
    asked = asked._replace(rules=replace(asked.rules, paytable=paytable.from_data(table, GAME.pay_form)))
    (question,) = LevelCourse(LEVELS["Recall the pay table"], asked, Climb(GAME)).pose("two_pair")
    assert (question.topic, question.deal.rules.house) == ("two_pair", asked.rules.house)


@pytest.mark.parametrize(
    ("game", "skill"), [("pai-gow-poker", "house_way"), ("baccarat", "third_card"), ("double-draw", "read_stack")]
)
def test_ready_takes_every_case_of_a_games_own_drills_and_of_chip_work(game, skill):
    level = next(level for level in levels(find_game(game)) if level.skill.skill == skill)
    first, *others = level.skill.topics(level.game)
    climb = Climb(level.game, [past for topic in others for past in run(level, 30, topic)])
    assert (level.number in climb.ticks, list(climb.unproved(level))) == (True, [first])
