from dataclasses import replace

import pytest

from casino_trainer.core.errors import InputError
from casino_trainer.engine import paytable
from casino_trainer.engine.glossary import TERMS, starred, used_in
from casino_trainer.engine.lesson import Try
from casino_trainer.engine.table_rules import House, Rules
from casino_trainer.games import find_game, house_games, rules_for
from casino_trainer.training.display import BACKSPACE
from casino_trainer.training.lessons.lesson_flow import LessonFlow
from casino_trainer.training.lessons.slides import slides_for
from casino_trainer.training.lessons.syllabus import (
    find_lesson,
    lessons_for,
    next_lesson,
    step_for_mistake,
    step_for_topic,
    step_to_review,
)
from tests.flow_kit import Onlooker, disk_full
from tests.lesson_kit import play_on, play_through

GAME = find_game("double-draw")


def begun(lesson_id, record=lambda lesson_id: None, start=0):
    flow = LessonFlow(find_lesson(GAME, lesson_id), record, start)
    return flow, Onlooker(flow)


def shown(mark):
    return slides_for(mark.step, mark.lesson.game, mark.lesson.rules)[0]


def test_the_ids_that_logs_keep_do_not_change():
    assert [lesson.id for lesson in lessons_for(GAME) if not lesson.id.endswith("further")] == [
        *(f"foundations/{name}" for name in ("cards", "hands", "chips", "odds", "round", "floor")),
        *(f"double-draw/{name}" for name in ("play", "joker-as-ace", "joker-fills", "settling", "bonus")),
        *(f"double-draw/{name}" for name in ("arithmetic", "procedure", "irregularities")),
        *("pit/cash", "pit/checking"),
    ]


def test_foundations_finished_in_one_game_count_in_another():
    finished = [lesson.id for lesson in lessons_for(GAME)]
    assert next_lesson(GAME, finished) is None
    assert next_lesson(find_game("baccarat"), finished).id == "baccarat/play"
    with pytest.raises(InputError, match="lesson"):
        find_lesson(GAME, "baccarat/play")


@pytest.mark.parametrize(
    ("table", "said"), [("cromwell", "pays the Bonus 1 to 1"), ("atlantic-city", "pushes the Bonus")]
)
def test_a_text_takes_its_odds_from_the_table_in_force(table, said):
    lesson = find_lesson(GAME, "double-draw/bonus", rules_for(GAME, table))
    assert slides_for(lesson.steps[1], GAME, lesson.rules)[0].headline == f"Three of a kind {said}."


def test_a_mistake_leads_to_the_trap_that_was_missed():
    assert "five kings" in shown(step_for_mistake(GAME, "joker_fully_wild", "four_of_a_kind_with_joker")).text
    assert "a pair of kings" in shown(step_for_mistake(GAME, "joker_fully_wild")).text
    assert step_for_mistake(GAME, "no_such_mistake") is None
    assert step_for_topic(GAME, "wild_royal_flush").lesson.id == "double-draw/joker-fills"


@pytest.mark.parametrize(
    ("game", "own"),
    [
        ("deuce-to-seven", {"lowball", "side-pots"}),
        ("archie", {"lowball", "side-pots", "split-pots"}),
        ("shotgun", {"side-pots"}),
    ],
)
def test_a_pot_game_has_the_lessons_of_its_family(game, own):
    names = {lesson.id.removeprefix("pot/") for lesson in lessons_for(find_game(game))}
    assert names & {"lowball", "side-pots", "split-pots"} == own


def test_a_wrong_answer_is_explained_and_brings_another_untimed():
    flow, seen = begun("double-draw/joker-as-ace", start=4)
    first = flow.question
    seen.press("H\n")
    assert seen.shown.heading.tone == "wrong"
    assert "two pair" in seen.shown.explanation.why
    seen.press("\n")
    assert (flow.place, flow.question.topic) == (4, first.topic)
    assert flow.question.deal.transcript != first.deal.transcript
    assert flow.sitting.stopwatch.ms == 0


def test_back_shows_the_same_cards_again():
    flow, seen = begun("double-draw/play")
    seen.press("\n")
    before = seen.shown.tabletop
    seen.press("\n←")
    assert seen.shown.tabletop == before
    seen.press("←←←")
    assert flow.place == 0


def test_a_lesson_that_is_left_or_joined_midway_is_not_finished():
    finished = []
    begun("foundations/cards", finished.append)[1].press("\n\x1b")
    play_through(begun("foundations/cards", finished.append, start=2)[0])
    assert finished == []


def test_a_finish_that_cannot_be_saved_says_so_and_can_be_tried_again():
    finished, writers = [], [disk_full]
    flow, seen = begun("foundations/cards", lambda name: (writers.pop() if writers else finished.append)(name))
    while not flow.trouble:
        play_on(flow)
    assert "NOT SAVED. The disk is full." in seen.shown.heading.text
    seen.press("\n\n")
    assert (finished, flow.over) == (["foundations/cards"], True)


@pytest.mark.parametrize(
    "game", [game for game in house_games() if game.module("lessons")], ids=lambda game: game.id
)
def test_lessons_play_under_an_unusual_house_and_a_table_with_no_side_bets(game):
    house = House((5_00, 25_00, 100_00), 25_00, 500_00, 2_000_00, None, False, True, False, True)
    data = rules_for(game).pays.to_data()
    table = paytable.from_data({k: v for k, v in data.items() if k not in game.pay_form.optional}, game.pay_form)
    for lesson in lessons_for(game, replace(Rules(table), house=house)):
        flow = LessonFlow(lesson)
        Onlooker(flow)
        play_through(flow)
        assert flow.completed
        assert any(isinstance(step, Try) for step in lesson.steps)


def test_terms_are_found_in_any_form_and_the_longest_first():
    assert {term.word for term in used_in("He folded a straight flush, and stands pat.", TERMS)} == {
        "fold",
        "straight flush",
        "stand pat",
    }
    with pytest.raises(LookupError, match="muck"):
        list(starred("Then *muck* it.", TERMS))


def test_a_wrong_key_in_a_guided_step_is_pointed_out_at_once():
    flow, seen = begun("double-draw/settling", start=4)
    seen.press("FET")
    assert seen.shown.heading.text.startswith("That was not the answer.")
    flow.press(BACKSPACE)
    assert "Draw 1" in flow.display().heading.text


def test_a_lesson_whose_questions_were_all_passed_by_is_not_finished_until_they_are_tried_again():
    finished = []
    flow, seen = begun("foundations/cards", finished.append)
    seen.press("\n" * 5)
    for _ in range(3):
        seen.press("2\n" if flow.question.key()["higher"] == "left" else "1\n")
        assert "is higher than" in seen.shown.explanation.why and not seen.shown.explanation.working
        seen.press("→")
    assert (finished, seen.shown.heading.text) == ([], "This lesson is not finished yet.")
    seen.press("\n")
    assert flow.place == 5
    while not finished:
        play_on(flow)
    assert "3 of its 3" in seen.shown.words and not flow.over


def test_the_first_hint_in_a_foundation_is_about_what_is_asked():
    for lesson, start, said in (("foundations/hands", 5, "same rank"), ("foundations/cards", 6, "king")):
        seen = begun(lesson, start=start)[1]
        seen.press("?")
        assert said in seen.shown.heading.text


@pytest.mark.parametrize("topic", ["flush", "full_house", "two_pair", "high_card"])
def test_a_misread_hand_leads_to_the_step_on_that_hand(topic):
    slide = shown(step_to_review(GAME, "hand_misread", topic, rules_for(GAME)))
    assert topic.replace("_", " ") in f"{slide.headline} {slide.text}"


def test_a_guided_step_puts_its_question_before_its_answer_and_a_verdict_says_which_answer_is_right():
    flow, seen = begun("foundations/cards", start=5)
    assert seen.shown.heading.text.startswith("Whose card is higher? The jack is higher than the nine.")
    right, wrong = "12" if flow.question.key()["higher"] == "left" else "21"
    seen.press(f"{wrong}\n")
    assert seen.shown.boxes[0].text == f"Answer: Seat {right}"
