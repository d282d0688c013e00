"""What every game's lessons must do. Run one game's with `-k GAME-ID`."""

from dataclasses import replace

import pytest

from casino_trainer.analyzer.players import Players
from casino_trainer.core.chance import Chance
from casino_trainer.engine import paytable
from casino_trainer.engine.glossary import used_in
from casino_trainer.engine.lesson import Try
from casino_trainer.games import all_games, house_games, rules_for
from casino_trainer.games.lesson_books import lesson_book
from casino_trainer.training.lessons.lesson_flow import LessonFlow
from casino_trainer.training.lessons.slides import slides_for
from casino_trainer.training.lessons.syllabus import FURTHER, lessons_for, step_for_mistake, step_for_topic
from casino_trainer.training.question import Request
from casino_trainer.training.skills import SKILLS
from tests.flow_kit import Onlooker
from tests.games.test_conformance import spoiled
from tests.lesson_kit import play_through

TAUGHT = [game for game in house_games() if game.module("lessons")]
POT_GAMES = [game for game in all_games() if not game.pay_form]
each_game = pytest.mark.parametrize("game", TAUGHT, ids=lambda game: game.id)


def one_of_each_shape(tables):
    """Tables with the same lines, pushes and rules differ only in the numbers that a lesson reads out."""
    shapes = {}
    for table in tables:
        lines = tuple((bet, line, pay == 0) for bet in table.sections for line, pay in table.pays(bet).items())
        shapes.setdefault((lines, *table.rules.values()), table)
    return list(shapes.values())


def every_rules(game):
    tables = one_of_each_shape(paytable.built_in(game.pay_form)) if game.pay_form else [None]
    return [replace(rules_for(game), paytable=table) for table in tables]


def dealers_skills(game):
    return [skill for skill in SKILLS.values() if skill.suits(game) and skill.skill != "decision"]


@pytest.mark.parametrize("game", TAUGHT + POT_GAMES, ids=lambda game: game.id)
def test_every_lesson_plays_to_its_end_under_every_built_in_table(game):
    played = set()
    for table in paytable.built_in(game.pay_form) if game.pay_form else [None]:
        rules = replace(rules_for(game), paytable=table)
        # A foundation deals no game, so once is enough.
        for lesson in (
            each for each in lessons_for(game, rules) if not each.is_foundation or each.id not in played
        ):
            played.add(lesson.id)
            finished, places = [], set()

            def check(flow, places=places):
                places.add(flow.place)
                assert "not the answer" not in flow.display().heading.text
                if slide := flow.slide:
                    assert 0 < len(slide.headline) <= 110, slide.headline
                    assert len(slide.text) <= 260, slide.text
                    assert not set("{}*") & set(slide.headline + slide.text)

            flow = LessonFlow(lesson, finished.append)
            Onlooker(flow)
            play_through(flow, check)
            assert finished == [lesson.id]
            passed_over = [step for place, step in enumerate(lesson.steps) if place not in places]
            assert not passed_over or lesson.id.endswith(FURTHER), (rules.paytable, lesson.id, passed_over)


@each_game
def test_a_game_has_four_lessons_of_its_own_after_the_foundations(game):
    lessons = lessons_for(game)
    ids = [lesson.id for lesson in lessons]
    assert len(set(ids)) == len(ids)
    assert [lesson.is_foundation for lesson in lessons] == sorted(
        (each.is_foundation for each in lessons), reverse=True
    )
    assert sum(name.startswith(f"{game.id}/") and not name.endswith(FURTHER) for name in ids) >= 4
    assert max(len(lesson.steps) for lesson in lessons if not lesson.id.endswith(FURTHER)) <= 24


@each_game
def test_every_topic_has_a_step(game):
    topics = {topic for skill in dealers_skills(game) for topic in skill.topics(game)}
    assert [
        t for t in sorted(topics) if not any(step_for_topic(game, t, rules) for rules in every_rules(game))
    ] == []


@each_game
def test_every_kind_of_mistake_has_a_step(game):
    for rules in every_rules(game):
        chance, kinds = Chance(game.id), set()
        request = Request(game, rules, chance, Players(), seats=1)
        for skill in dealers_skills(game):
            topics = () if skill.whole_round or skill.skill == "collect_fold" else skill.topics(game)
            for topic in (None, *topics) if rules == rules_for(game) else (None,):
                for question in skill.pose(request._replace(topic=topic)):
                    answers = [{}, *(spoiled(question, chance) for _ in range(4))]
                    kinds |= {mistake.kind for answer in answers for mistake in question.grade(answer).mistakes}
        for topic in [*game.traps] * 3 if rules == rules_for(game) else game.traps:
            round_ = SKILLS["settle_seat"].pose(request._replace(topic=topic))[0].deal.round
            kinds |= {slip.kind for slip in game.misreadings(round_.position(0), rules.pays)}
        assert len(kinds) > (15 if rules == rules_for(game) else 5)
        assert [kind for kind in sorted(kinds) if not step_for_mistake(game, kind, rules=rules)] == []


@pytest.mark.parametrize("game", TAUGHT + POT_GAMES, ids=lambda game: game.id)
def test_no_lesson_uses_a_term_before_it_is_taught(game):
    terms = {term.word.lower(): term for term in lesson_book(game).terms}.values()
    for rules in every_rules(game):
        taught, early = set(), {}
        for lesson in lessons_for(game, rules):
            for step in (step for step in lesson.steps if not isinstance(step, Try)):
                for slide in slides_for(step, game, rules):
                    taught |= set(slide.terms)
                    for term in set(used_in(f"{slide.headline} {slide.text} {slide.notes}", terms)) - taught:
                        early.setdefault(term.word, f"{lesson.id}: {slide.headline} {slide.text} {slide.notes}")
        assert early == {}
        assert len(taught) >= 10
