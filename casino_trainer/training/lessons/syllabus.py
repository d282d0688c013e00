"""A game's lessons in teaching order, and the step that teaches a topic or a kind of mistake."""

from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from casino_trainer.core.errors import unknown
from casino_trainer.engine.game import Feature
from casino_trainer.engine.glossary import Term, starred
from casino_trainer.engine.house.lesson_parts import worked
from casino_trainer.engine.lesson import Example, Lesson, LessonStep, Show, Try, example_in
from casino_trainer.engine.paytable import title
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import AnyGame, house_game, rules_for
from casino_trainer.games.lesson_books import FOUNDATIONS, lesson_book
from casino_trainer.training.lessons.examples import example_round
from casino_trainer.training.skills import SKILLS

FURTHER = "further"  # the lesson that is made of whatever a game's own have left out
_HEADINGS = {"foundations": "Foundations", "pit": "Around the table"}


class LessonPlan(NamedTuple):
    """A lesson as it stands for one game under one set of rules."""

    id: str
    title: str
    blurb: str
    steps: tuple[LessonStep, ...]
    game: AnyGame
    rules: Rules

    @property
    def is_foundation(self) -> bool:
        return self.id.startswith(FOUNDATIONS)

    @property
    def heading(self) -> str:
        """The part of the list that it stands in."""
        return _HEADINGS.get(self.id.partition("/")[0], self.game.name)

    @property
    def minutes(self) -> int:
        """A rough guide for a beginner."""
        return max(2, round(sum(map(_seconds, self.steps)) / 60))


class Bookmark(NamedTuple):
    lesson: LessonPlan
    place: int

    @property
    def step(self) -> LessonStep:
        return self.lesson.steps[self.place]


def lessons_for(game: AnyGame, rules: Rules | None = None) -> tuple[LessonPlan, ...]:
    """Foundations first. With no rules, those of the game's default pay table."""
    rules = rules or rules_for(game)
    return _plans(game, rules, rules.paytable and rules.paytable.name)


def find_lesson(game: AnyGame, lesson_id: str, rules: Rules | None = None) -> LessonPlan:
    lessons = {lesson.id: lesson for lesson in lessons_for(game, rules)}
    if lesson_id not in lessons:
        raise unknown("lesson", lesson_id, lessons)
    return lessons[lesson_id]


def next_lesson(game: AnyGame, finished: Collection[str], rules: Rules | None = None) -> LessonPlan | None:
    """The first that is not among these IDs, which `Log.finished_lessons` gives."""
    return next((lesson for lesson in lessons_for(game, rules) if lesson.id not in finished), None)


def step_for_topic(game: AnyGame, topic: str, rules: Rules | None = None) -> Bookmark | None:
    """A step that deals the topic is better than one that mentions it, and one that shows it than a question."""
    marks = [mark for mark in _bookmarks(game, rules) if topic in _topics_of(mark.step)]
    return min(marks, key=lambda mark: (topic in mark.step.topics, isinstance(mark.step, Try)), default=None)


def step_for_mistake(game: AnyGame, kind: str, topic: str = "", rules: Rules | None = None) -> Bookmark | None:
    """A step that names the kind, or else one whose example invites it. `topic` is that of the missed question."""
    marks = list(_bookmarks(game, rules))
    # A game's own step is nearer to the mistake than a foundation's.
    marks.sort(key=lambda mark: (topic not in _topics_of(mark.step), mark.lesson.is_foundation))
    named = (mark for mark in marks if kind in mark.step.mistakes)
    return next(named, None) or next((mark for mark in marks if kind in _invited(mark)), None)


def step_to_review(game: AnyGame, kind: str, topic: str, rules: Rules) -> Bookmark:
    """Where a verdict leads: there is always somewhere."""
    # A plain misreading leads to the hand that was there to be read.
    found = step_for_mistake(game, f"{topic}_missed", topic, rules) if kind == "hand_misread" else None
    found = found or step_for_mistake(game, kind, topic, rules) or step_for_topic(game, topic, rules)
    return found or min(_bookmarks(game, rules), key=lambda mark: mark.lesson.is_foundation)


def glossary_for(game: AnyGame, rules: Rules | None = None) -> list[Term]:
    """The terms that a game's lessons teach, in the order of the alphabet."""
    terms = lesson_book(game).terms
    shown = (mark.step for mark in _bookmarks(game, rules) if isinstance(mark.step, Show))
    return sorted(
        {term for step in shown for term in starred(step.text, terms)}, key=lambda term: term.word.lower()
    )


@lru_cache(maxsize=16)
def _plans(game: AnyGame, rules: Rules, table_name: str | None) -> tuple[LessonPlan, ...]:
    """The name is given apart, because tables with the same pays are equal whatever they are called."""
    plans = [_plan(lesson, game, rules) for lesson in lesson_book(game).lessons]
    if Feature.WAGERS in game.offers:
        taught = {topic for plan in plans for step in plan.steps for topic in _topics_of(step, dealt=True)}
        own = [place for place, plan in enumerate(plans) if plan.is_foundation or plan.id.startswith(f"{game.id}/")]
        plans.insert(own[-1] + 1, _plan(_further(game, taught | _set_aside(game)), game, rules))
    return tuple(plan for plan in plans if any(isinstance(step, Try) for step in plan.steps))


def _plan(lesson: Lesson, game: AnyGame, rules: Rules) -> LessonPlan:
    shared = "/" in lesson.id
    steps = [step for part in lesson.steps for step in (part(game, rules) if callable(part) else [part])]
    kept = (step for step in steps if (not step.when or step.when(rules)) and (not shared or _arises(step, game)))
    return LessonPlan(
        lesson.id if shared else f"{game.id}/{lesson.id}", lesson.title, lesson.blurb, tuple(kept), game, rules
    )


def _arises(step: LessonStep, game: AnyGame) -> bool:
    """A lesson that games share keeps only the steps whose drill and topic this game has."""
    if not (example := example_in(step)) or not example.skill:
        return True
    skill = SKILLS[example.skill]
    return skill.suits(game) and (not example.topic or example.topic in skill.topics(game))


def _set_aside(game: AnyGame) -> set[str]:
    """Topics whose steps are written for some pay tables only."""
    written = (step for lesson in lesson_book(game).lessons for step in lesson.steps if not callable(step))
    return {topic for step in written if step.when for topic in _topics_of(step)}


def _further(game: AnyGame, taught: Collection[str]) -> Lesson:
    house = house_game(game)
    traps = [topic for topic in house.traps if topic not in taught]
    steps: list[LessonStep] = [
        *worked(*traps)(house, Rules()),
        *(Try("settle_seat", topic) for topic in traps[-3:]),
    ]
    for quiz in house.quizzes:
        left = [topic for topic in quiz.topics if topic not in taught]
        steps += (Show(f"{title(topic)}. {{question}}", Example(topic, skill=quiz.skill)) for topic in left)
        steps += (Try(quiz.skill, topic) for topic in left[-1:])
    return Lesson(FURTHER, "More worked examples", "Results that the other lessons do not show.", steps)


def _seconds(step: LessonStep) -> int:
    if isinstance(step, Show):
        return 14
    return 25 if isinstance(step, Try) and step.skill != "deal_round" else 80


def _bookmarks(game: AnyGame, rules: Rules | None) -> Iterator[Bookmark]:
    return (Bookmark(lesson, place) for lesson in lessons_for(game, rules) for place in range(len(lesson.steps)))


def _topics_of(step: LessonStep, *, dealt: bool = False) -> Sequence[str]:
    """With `dealt`, a pay line that is only pointed out on the placard does not count as the trap of that name."""
    example = example_in(step)
    named = () if dealt and "odds_forgotten" in step.mistakes else step.topics
    return (*named, example.topic) if example and example.topic else named


def _invited(mark: Bookmark) -> set[str]:
    example, (*_, game, rules) = example_in(mark.step), mark.lesson
    if not isinstance(mark.step, Show) or not example or example.skill or not example.topic:
        return set()
    round_ = example_round(house_game(game), rules, example)
    return {slip.kind for slip in round_.game.misreadings(round_.position(0), rules.pays)} if round_ else set()
