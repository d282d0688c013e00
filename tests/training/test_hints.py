import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.games import all_games, find_game, rules_for
from casino_trainer.log.queries import Figures
from casino_trainer.log.store import Log
from casino_trainer.log.verify import verify
from casino_trainer.training.flow.question_flow import QuestionFlow, Stage
from casino_trainer.training.question import Request
from casino_trainer.training.sitting import Sitting
from casino_trainer.training.skills import SKILLS
from tests.flow_kit import Onlooker
from tests.lesson_kit import follow_hint

DOUBLE_DRAW = find_game("double-draw")


@pytest.fixture
def log(tmp_path):
    with Log.open(tmp_path / "log.db") as log:
        log.add_trainee("Ana")
        yield log


def practise(log, skill, topic=None, game=DOUBLE_DRAW, **asked):
    request = Request(game, rules_for(game), Chance(skill), Players(), topic, **{"seats": 1} | asked)
    sitting = Sitting(log, log.trainees()[0].id, "drill", lambda history: SKILLS[skill].pose(request))
    return Onlooker(QuestionFlow(sitting, game))


def follow_to_the_end(flow):
    for _ in range(300):
        if flow.stage is Stage.CHOOSING:
            flow.press(str(flow.offered[0].seat + 1))
        if flow.stage is not Stage.ANSWERING:
            return
        follow_hint(flow)
    raise AssertionError("the hints lead nowhere")


def test_a_hint_comes_in_steps_and_only_the_last_gives_the_key(log):
    seen = practise(log, "name_hand", "five_aces")
    told = []
    for _ in range(4):
        seen.press("?")
        told.append((seen.shown.heading.text, [key.key for key in seen.shown.keys if key.tone == "primary"]))
    assert told[0] == (f"Hint 1 of 3: {DOUBLE_DRAW.legend}.", [])
    assert told[1] == ("Hint 2 of 3: Five aces.", [])
    assert told[2] == told[3] == ("Hint 3 of 3: Press 5: Five aces.", ["5"])
    seen.press("5")
    assert "Hint" not in seen.shown.heading.text


def test_in_deal_a_hint_says_which_act_is_next_and_then_why(log):
    seen = practise(log, "deal_round", "flush", guided=False)
    seen.press("N?")
    assert seen.shown.heading.text == "Hint 1 of 3: Next, deal."
    seen.press("?")
    assert seen.shown.heading.text == "Hint 2 of 3: Cards go out from your left."


def test_a_hinted_answer_is_stored_as_hinted_and_is_in_no_accuracy(log):
    seen = practise(log, "name_hand", "five_aces")
    seen.press("H\n\n")  # wrong, with no hint
    seen.press("?5\n")
    tally, history = seen.flow.sitting.tally, log.history(log.trainees()[0].id)
    assert (tally.answers, tally.right, tally.hinted, tally.streak) == (1, 0, 1, 0)
    assert [(past.right, past.hinted) for past in history] == [(False, False), (True, True)]
    totals = Figures(log).totals()
    assert (totals.answers, totals.accuracy, totals.speed.answers) == (1, 0, 1)
    assert len(Figures(log).page().lines) == 2
    assert verify(log) == (2, [])


def test_no_number_of_hinted_answers_passes_a_level(log):
    seen = practise(log, "name_hand")
    for _ in range(80):
        seen.press("?")
        follow_to_the_end(seen.flow)
        seen.press("\n")
    assert seen.flow.sitting.tally.hinted == 80
    assert not seen.flow.sitting.climb(DOUBLE_DRAW).standing().ticks


def test_a_hint_does_not_wipe_out_a_mistake_already_made(log):
    seen = practise(log, "deal_round", "flush")
    seen.press("D\n?")  # dealt before the betting was closed
    follow_to_the_end(seen.flow)
    assert [(past.right, past.hinted) for past in log.history(log.trainees()[0].id)] == [(False, False)]


def test_a_test_has_no_hints(log):
    seen = practise(log, "name_hand")
    seen.flow.corrects = False
    assert not seen.flow.press("?")
    assert not seen.flow.sitting.hinted


def test_a_mistake_leads_to_its_lesson_from_a_verdict_and_from_a_round(log):
    seen = practise(log, "name_hand", "five_aces")
    seen.press("F\n?")
    assert seen.lesson == "hand_misread"
    seen = practise(log, "deal_round", "flush")
    seen.press("D?")
    assert seen.lesson == "betting_not_closed"


@pytest.mark.parametrize(
    "game", [g for g in all_games() if g.pay_form or g.id == "archie"], ids=lambda game: game.id
)
def test_following_the_hints_gives_the_right_answer_in_every_drill(log, game):
    no_drills = (
        "decision",
        "last_draw",
        "collect_fold",
    )  # Play gives the first two their hints
    for skill in (skill for skill in SKILLS.values() if skill.suits(game) and skill.skill not in no_drills):
        for guided in (True, False):
            seen = practise(log, skill.skill, game=game, guided=guided, seats=3 if game.pay_form else None)
            follow_to_the_end(seen.flow)
            tally = seen.flow.sitting.tally
            assert 0 < tally.right == tally.answers, (skill.skill, guided, tally.slips)


@pytest.mark.parametrize("skill", ["settle_seat", "deal_round"])
@pytest.mark.parametrize("topic", ["surrender", "split_and_double", "insurance_wins"])
def test_hints_lead_through_blackjacks_own_plays(log, skill, topic):
    seen = practise(log, skill, topic, find_game("blackjack"))
    follow_to_the_end(seen.flow)
    assert [past.right for past in log.history(log.trainees()[0].id)] == [True]
