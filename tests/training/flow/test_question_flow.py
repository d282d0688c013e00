import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.engine.views import TablePart, TableView
from casino_trainer.games import all_games, find_game, rules_for
from casino_trainer.log.store import Log
from casino_trainer.training.answer_sheet import Sheet
from casino_trainer.training.course import fair_course
from casino_trainer.training.display import ENTER, Display, MarkedTable, Offer, Remark
from casino_trainer.training.drills.chip_work import ReadStack
from casino_trainer.training.drills.one_seat import NameHand
from casino_trainer.training.drills.settle_seat import SettleSeat
from casino_trainer.training.flow.prompt_sheet import sheet_for
from casino_trainer.training.flow.question_flow import QuestionFlow, Stage
from casino_trainer.training.prompts import TAKE, Ruling
from casino_trainer.training.question import Request
from casino_trainer.training.sitting import Clock, Sitting
from casino_trainer.training.skills import SKILLS
from casino_trainer.ui.felt.scene import CHIP_KEYS
from tests.flow_kit import Onlooker, disk_full
from tests.ui_kit import keys_for

DOUBLE_DRAW = find_game("double-draw")


@pytest.fixture
def log(home):
    with Log.open(home / "log.db") as log:
        log.add_trainee("Ana")
        yield log


def request_for(game=DOUBLE_DRAW, seed=1, **more):
    return Request(game, rules_for(game), Chance(seed), Players(), **more)


def sit(log, course, kind=QuestionFlow, clock=None):
    return Onlooker(kind(Sitting(log, log.trainees()[0].id, "drill", course, clock=clock), DOUBLE_DRAW))


def seats(game=DOUBLE_DRAW, seed=1, **more):
    questions = SettleSeat.pose(request_for(game, seed, **more))
    return [question for question in questions if question.skill == SettleSeat.skill]


def wrongly(question):
    (prompt,) = question.prompts
    return next(option.key for option in prompt.options if option.value != question.key()[prompt.name]) + "\n"


@pytest.mark.parametrize("game_id", ["double-draw", "three-card-poker", "archie"])
def test_no_drill_is_marked_until_enter_commits_it(log, game_id):
    game = find_game(game_id)
    for skill in (skill for skill in SKILLS.values() if skill.blurb and skill.suits(game)):
        seen = sit(log, fair_course(skill, request_for(game)))
        question, tally = seen.flow.question, seen.flow.sitting.tally
        keys, chips = keys_for(question, question.key())[:-1], {key: chip for chip, key in CHIP_KEYS.items()}
        for key in keys:
            # The window turns the keys that are printed on the rack into clicks on it.
            if seen.shown.tabletop.rack_keys and key in chips:
                seen.flow.click(TablePart("chip", chip=chips[key]))
            else:
                seen.press(key)
        assert (tally.answers, seen.shown.keys[-1][:2]) == (0, (ENTER, "Commit")), skill.skill
        seen.press("\n")
        assert tally.right == 1, skill.skill


@pytest.mark.parametrize("game", [game for game in all_games() if SettleSeat.suits(game)], ids=lambda game: game.id)
def test_a_seat_has_the_same_boxes_and_keys_guided_or_not(game):
    for pair in zip(seats(game, guided=True), seats(game, guided=False), strict=True):
        shown = []
        for sheet in map(sheet_for, pair):
            sheet.choose(sheet.bets[0])
            display = sheet.display(print, True)
            shown.append(([box.caption for box in display.boxes], [key[:2] for key in display.keys]))
        assert shown[0] == shown[1]


def test_unguided_taking_the_rest_keeps_the_houses_order(log):
    firsts = (seats(seed=seed, seats=1, guided=False) for seed in range(40))
    (question,) = next(each for each in firsts if each and [*each[0].key().values()].count(TAKE) == 4)
    seen = sit(log, lambda _: [question])
    seen.press("1" + keys_for(question, question.key())[:2] + "R\n")
    assert seen.flow.sitting.tally.right == 1
    assert sum(isinstance(prompt, Ruling) for prompt in question.prompts) == 4


def test_each_question_and_verdict_is_announced_once(log):
    seen = sit(log, fair_course(NameHand, request_for()))
    first = seen.flow.question
    seen.press(wrongly(first))
    assert seen.said[0] == first.heading
    assert seen.said[1].startswith("Not right.") and seen.shown.explanation.why in seen.said[1]
    seen.press("\n")
    second = seen.flow.question
    seen.press(keys_for(second, second.key()))
    assert (len(seen.said), seen.said[2]) == (4, second.heading)
    assert seen.said[3].startswith("That was right")


def test_a_pause_holds_up_the_next_round_and_takes_no_key_or_click(log):
    seen = sit(log, fair_course(NameHand, request_for()))
    seen.press(keys_for(seen.flow.question, seen.flow.question.key()) + " ")
    seen.flow.time_up()
    assert (seen.flow.stage, seen.timer, seen.shown.concealed) == (Stage.BETWEEN, None, True)
    seen.flow.click(TablePart("seat", 0))
    assert (seen.flow.stage, bool(seen.timer), seen.shown.concealed) == (Stage.BETWEEN, True, False)
    seen.flow.time_up()
    assert seen.flow.stage is Stage.ANSWERING


def test_moving_cards_are_not_timed(log):
    now = [0.0]
    seen = sit(log, fair_course(NameHand, request_for()), clock=Clock(lambda: now[0]))
    seen.press(wrongly(seen.flow.question))
    seen.cards_moving = True
    seen.press("\n")
    now[0] += 5
    assert not any(offer.press for offer in seen.shown.offers)
    seen.cards_moving = False
    seen.flow.refresh()
    now[0] += 2
    assert (seen.flow.stage, seen.flow.sitting.stopwatch.ms) == (Stage.ANSWERING, 2000)


def test_an_end_that_cannot_be_saved_is_told_and_tried_again(log, monkeypatch):
    seen = sit(log, fair_course(NameHand, request_for()))
    seen.press(wrongly(seen.flow.question))
    with monkeypatch.context() as patch:
        patch.setattr(log, "end_sitting", disk_full)
        seen.press("\x1b")
    assert "The disk is full." in seen.recap.detail and len(seen.recap.slips) == 1
    assert log.rows("SELECT ended_at FROM sittings") == [(None,)]
    assert seen.flow.close() == ""
    assert log.rows("SELECT ended_at IS NOT NULL FROM sittings") == [(1,)]


class Counting(Sheet):
    """Each click on the tray adds a dollar, and changes the felt and the keys."""

    def display(self, commit, show_amounts):
        total = self.answer.get("total", 0)
        keys = [Offer(ENTER, "Commit", commit)] if total else []
        return Display(self.answered(self.answer), Remark(f"Counted {total}"), keys=keys)

    def answered(self, answer):
        return MarkedTable(TableView("Counting", tray=answer.get("total", 0)))

    @property
    def can_undo(self):
        return bool(self.answer)

    def undo(self):
        self.answer.clear()

    def click(self, part):
        if part.kind == "tray":
            self.answer["total"] = self.answer.get("total", 0) + 1_00


def test_a_question_can_bring_its_own_sheet(log, monkeypatch):
    monkeypatch.setattr(ReadStack, "own_sheet", lambda _: Counting())
    seen = sit(log, fair_course(ReadStack, request_for()))
    seen.press("\n")
    seen.flow.click(TablePart("tray"))
    assert (seen.shown.heading.text, seen.shown.tabletop.view.tray) == ("Counted 100", 1_00)
    seen.press("\b")
    assert (seen.shown.heading.text, seen.shown.keys) == ("Counted 0", [])
    seen.flow.click(TablePart("tray"))
    seen.press("\n")
    assert log.attempt(seen.flow.sitting.tally.slips[0].answer_id).answer == {"total": 1_00}
    assert seen.shown.tabletop.view.tray == seen.flow.question.key()["total"]


def test_another_kind_of_sitting_can_stop_the_clock_and_offer_a_like_hand(log):
    like = NameHand.pose(request_for(seed=9))

    class Gentle(QuestionFlow):
        on_the_clock = False

        def verdict_keys(self, attempt):
            return [Offer("L", "A like hand", lambda: (self.sitting.ask_next(like), self.advance()))]

    ticks = iter(range(1000))
    seen = sit(log, fair_course(NameHand, request_for()), Gentle, Clock(lambda: next(ticks)))
    seen.press(wrongly(seen.flow.question) + "L")
    assert (seen.flow.question, seen.flow.sitting.history[-1].ms) == (like[0], 0)
