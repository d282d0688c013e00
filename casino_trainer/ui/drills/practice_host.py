"""A screen from which levels, mock auditions and exams are started."""

from collections.abc import Sequence

from PySide6.QtWidgets import QWidget

from casino_trainer.classroom.open_exams import OpenExam, begin_exam
from casino_trainer.engine.paytable import title
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import AnyGame
from casino_trainer.log.auditions import auditions, marked
from casino_trainer.training.audition.audition_flow import AuditionFlow
from casino_trainer.training.audition.programme import MINUTES, Programme
from casino_trainer.training.display import seconds
from casino_trainer.training.drills.game_quiz import GameQuiz
from casino_trainer.training.ladder import Level
from casino_trainer.training.level_course import LevelCourse
from casino_trainer.training.level_flow import LevelFlow, Stint
from casino_trainer.training.question import Mode, Request
from casino_trainer.training.sitting import Sitting
from casino_trainer.ui.drills.scorecard_page import ScorecardPage
from casino_trainer.ui.shell.access import trainee_allowed
from casino_trainer.ui.sitting.host import SittingHost
from casino_trainer.ui.sitting.summary import Summary
from casino_trainer.ui.widgets.basics import Item, combo, confirm, label, literal

_TERMS = (
    f"About {MINUTES} minutes of whole rounds, with some chip work between them. Nobody points to the next seat, "
    "bets have no labels, and nothing is corrected until the end. If something is wrong, call the floor."
)


class PracticeHost(SittingHost):
    def request(self, game: AnyGame, rules: Rules) -> Request:
        hidden = not self.state.preferences.show_amounts
        return Request(game, rules, self.state.chance, self.state.players, amounts_hidden=hidden)

    def start_level(self, level: Level, rules: Rules, onward: str, stint: Stint | None = None) -> None:
        sitting = self.sitting(level.mode)
        # Homework and reviews name what is to be dealt, so they have no warm-up.
        gentle = self.state.goal.door != "experienced" and not (stint and (stint.topics or stint.answers))
        course = LevelCourse(level, self.request(level.game, rules), sitting.climb(level.game), gentle=gentle)
        name = f"Level {level.number}: {level.title}" if level.number else level.title
        goal = f"To pass: {level.goal}" if level.number and level.number not in course.climb.ticks else ""
        picker: Sequence[Item] = [] if stint else self._topic_picker(course)
        self.run(
            LevelFlow(sitting, course, stint), onward, 6, label(name, "heading"), 8, *picker, label(goal, "muted")
        )

    def start_audition(self, game: AnyGame, rules: Rules, onward: str) -> bool:
        """False if the trainee thinks better of it."""
        if not confirm(self, f"A mock audition in {game.name}", _TERMS, "Start", harmless=True):
            return False
        flow = AuditionFlow(self.sitting("table"), Programme(self.request(game, rules)))
        self.run(flow, onward, 6, label("Mock audition", "heading"), 8, label(game.name, "muted"))
        return True

    def start_exam(self, offer: OpenExam, onward: str) -> None:
        state, exam, who = self.state, offer.exam, self.state.who
        heading = f"Are you {' '.join(filter(None, (who.name, who.employee_id)))}?"
        action = "Resume the exam" if offer.resumes else "Start the exam"
        if confirm(self, heading, _exam_terms(offer), action) and trainee_allowed(self, state, "sits this exam"):
            flow = begin_exam(state.log, who.id, exam, state.chance, state.players)
            name = label(f"Exam: {exam.name}", "heading")
            name.setMaximumWidth(420)
            self.run(flow, onward, 6, name, 8, label(who.name[:60], "muted"))
            state.exchange_wanted.emit()

    def sitting(self, mode: Mode) -> Sitting:
        return Sitting(self.state.log, self.state.who.id, mode)

    @property
    def ran_its_course(self) -> bool:
        """Whether the latest level came to its end, and was not left."""
        return isinstance(self._flow, LevelFlow) and self._flow.completed

    def onward_words(self) -> str | None:
        """For the button that ends a summary, if it has changed since the sitting began."""
        return None

    def framed(self, summary: QWidget) -> QWidget:
        assert isinstance(summary, Summary)
        flow = self._flow
        if words := self.onward_words():
            summary.onward.setText(literal(f"{words}  (Enter)"))
        if not (isinstance(flow, AuditionFlow) and flow.attempts):
            return summary
        summary.deleteLater()
        log = self.state.log
        return ScorecardPage(
            self.state, *marked(log, auditions(log, self.state.who.id)[0]), summary.onward, flow.passes
        )

    def _topic_picker(self, course: LevelCourse) -> list[QWidget]:
        """For a drill whose topics are rules that can be learnt one at a time."""
        skill = course.level.skill
        if not (issubclass(skill, GameQuiz) and skill.quiz.any_topic):
            return []
        topics = [(skill.quiz.any_topic, None), *((title(topic), topic) for topic in skill.quiz.topics)]
        picker = combo("What to dwell on, from the next question", topics, course.level.topic)
        picker.activated.connect(lambda _: course.dwell_on(picker.currentData()))
        picker.activated.connect(lambda _: self.setFocus())
        return [picker]


def _exam_terms(offer: OpenExam) -> str:
    exam, opening = offer.exam, offer.opening
    terms = [
        f"{exam.name}: {exam.length} answers, {exam.pass_mark}% to pass, in a median of {seconds(exam.pace_ms)} or"
        " less. You choose each seat and bet, and the order counts."
    ]
    if exam.round_pace_ms:
        terms.append(f"Whole rounds are timed apart, at a median of {seconds(exam.round_pace_ms)} or less.")
    if offer.resumes:
        terms.append("It goes on from where it was cut short.")
    else:
        terms.append("It is on your record from the start, even if you do not finish.")
        if left := offer.attempts_left:
            terms.append("This is your only attempt." if left == 1 else f"You have {left} attempts.")
    if opening and not opening.pausable:
        terms.append("The clock does not stop.")
    return " ".join(terms)
