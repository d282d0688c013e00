"""`exam`: set exams, and carry them between PCs."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from casino_trainer.cli.access import open_log
from casino_trainer.cli.output import json_option, print_json, print_table
from casino_trainer.core.errors import InputError, quoted, unknown

if TYPE_CHECKING:
    from casino_trainer.log.store import Log
    from casino_trainer.training.exams import Exam

_FILE = click.Path(dir_okay=False, path_type=Path)
_SHORT_ID = 8


@click.group("exam")
def command() -> None:
    """Set, open and close exams. Trainees sit them in the window."""


@command.command()
@click.argument("name")
@click.option(
    "--game",
    "games",
    multiple=True,
    metavar="GAME[:TABLE]",
    help="Repeat for more. Default: the house's first game, or double-draw.",
)
@click.option("--length", default=40, show_default=True, help="How many answers.")
@click.option("--pass-mark", default=95, show_default=True, help="The percentage that must be wholly right.")
@click.option("--pace", type=float, metavar="SECONDS", help="The slowest median that passes. Default: by the mix.")
@click.option("--mix", multiple=True, metavar="DRILL[=WEIGHT]", help="Repeat for more. Default: table.")
@click.option(
    "--traps", default=50, show_default=True, help="The percentage of deals that hold a rare hand or trap."
)
@click.option(
    "--fresh/--same-deals",
    default=True,
    help="Fresh cards for each sitting, the default, or the same cards for everyone and for every retake.",
)
@json_option
def create(
    name: str,
    games: tuple[str, ...],
    length: int,
    pass_mark: int,
    pace: float | None,
    mix: tuple[str, ...],
    traps: int,
    fresh: bool,
    as_json: bool,
) -> None:
    """Set an exam, under the house profile. With a class to sit it, it is opened for everyone."""
    from casino_trainer.analyzer.players import Players
    from casino_trainer.classroom.profile import house_profile
    from casino_trainer.core.chance import Chance
    from casino_trainer.games import DEFAULT_GAME, find_game, find_house_game, rules_for
    from casino_trainer.log.exam_openings import offer_exam
    from casino_trainer.training.exams import MAX_PACE_MS, MIN_PACE_MS, set_exam

    if pace is not None and not MIN_PACE_MS <= pace * 1000 <= MAX_PACE_MS:
        raise InputError(f"The pace must be from {MIN_PACE_MS / 1000:g} to {MAX_PACE_MS / 1000:g} seconds.")
    tables = []
    for game_id, _, table in (given.partition(":") for given in games):
        game = find_house_game(game_id) if table else find_game(game_id)
        tables.append((game, rules_for(game, table).paytable if table else None))
    weights = dict(map(_weighted, mix)) or None
    with open_log() as log:
        profile = house_profile(log)
        tables = tables or [(find_game(next(iter(profile.games), DEFAULT_GAME)), None)]
        exam = set_exam(
            name,
            [(game, table or profile.rules(game).paytable) for game, table in tables],
            profile.house,
            Chance(),
            Players(),
            length=length,
            pass_mark=pass_mark,
            pace_ms=None if pace is None else round(pace * 1000),
            mix=weights,
            traps=traps,
            same_deals=not fresh,
        )
        offer_exam(log, exam)
    _report("Set", exam, as_json)


@command.command("list")
@json_option
def list_exams(as_json: bool) -> None:
    """List the exams that are set."""
    with open_log() as log:
        exams = log.exams()
    if as_json:
        print_json([_summary(exam) for exam in exams])
    elif not exams:
        click.echo("No exam is set. Set one with: casino-trainer exam create NAME")
    else:
        rows = (
            (
                exam.id[:_SHORT_ID],
                exam.name,
                ", ".join(table.label for table in exam.tables),
                "Same" if exam.same_deals else "Fresh",
                str(exam.length),
                f"{exam.pass_mark}%",
                f"{exam.pace_ms / 1000:g} s",
            )
            for exam in exams
        )
        print_table(("ID", "Name", "Games", "Deals", "Answers", "Pass mark", "Pace"), rows, left=4)


@command.command("import")
@click.argument("file", type=_FILE)
@json_option
def import_exam(file: Path, as_json: bool) -> None:
    """Add the exam in FILE. Importing it again adds nothing."""
    from casino_trainer.log.exam_openings import offer_exam
    from casino_trainer.training import exams

    exam = exams.load(file)
    with open_log() as log:
        offer_exam(log, exam)
    _report("Imported", exam, as_json)


@command.command()
@click.argument("exam")
@click.argument("file", type=_FILE)
def export(exam: str, file: Path) -> None:
    """Write EXAM, given by name or ID, to a new FILE for other PCs."""
    from casino_trainer.log.class_role import refuse_on_member
    from casino_trainer.training import exams

    if file.exists():
        raise InputError(f"{file} exists already. Choose another name.")
    with open_log(must_exist=True) as log:
        refuse_on_member(log, "Exams are exported")  # a copy could be sat elsewhere first, with its corrections
        exams.save(_find(log, exam), file)
    click.echo(f"Wrote {file}.")


@command.command()
@click.argument("exam")
def retire(exam: str) -> None:
    """Stop offering EXAM, given by name or ID. Its results stay on the record."""
    from casino_trainer.log.exam_openings import withdraw_exam

    with open_log(must_exist=True) as log:
        withdraw_exam(log, found := _find(log, exam))
    click.echo(f"Retired {found.name}.")


@command.command("open")
@click.argument("exam")
@click.option("--for", "people", multiple=True, metavar="WHO", help="Repeat for more. Default: everyone.")
@click.option("--attempts", default=1, show_default=True, help="For each person.")
def open_for(exam: str, people: tuple[str, ...], attempts: int) -> None:
    """Open EXAM, or change who may sit it. Its clock does not stop, and corrections wait until it closes."""
    from casino_trainer.log.exam_openings import open_exam
    from casino_trainer.reports.namesakes import find_trainee

    with open_log(must_exist=True) as log:
        chosen = [find_trainee(log, who).id for who in people]
        open_exam(log, found := _find(log, exam), chosen or None, attempts=attempts)
    click.echo(f"Opened {found.name}.")


@command.command()
@click.argument("exam")
def close(exam: str) -> None:
    """Close EXAM, and let those who sat it see their corrections."""
    from casino_trainer.log.exam_openings import close_exam

    with open_log(must_exist=True) as log:
        close_exam(log, found := _find(log, exam))
    click.echo(f"Closed {found.name}.")


def _weighted(given: str) -> tuple[str, int]:
    drill, equals, weight = given.partition("=")
    try:
        return "_".join(drill.lower().replace("-", " ").split()), int(weight) if equals else 1
    except ValueError:
        raise InputError(f"{quoted(given)} needs a whole number for its weight, like name_hand=2.") from None


def _find(log: Log, wanted: str) -> Exam:
    exams, key = log.exams(), " ".join(wanted.casefold().split())
    found = [exam for exam in exams if key in (exam.name.casefold(), exam.id, exam.id[:_SHORT_ID])]
    if len(found) > 1:
        ids = ", ".join(exam.id[:_SHORT_ID] for exam in found)
        raise InputError(f"{len(found)} exams are called {quoted(wanted)}. Give one's ID: {ids}.")
    if not found:
        raise unknown("exam", wanted, (exam.name for exam in exams))
    return found[0]


def _summary(exam: Exam) -> dict[str, Any]:
    return {
        "id": exam.id,
        "name": exam.name,
        "games": [
            {"game": game.id, "paytable": rules.paytable and rules.paytable.name} for game, rules in exam.tables
        ],
        "mix": [
            {"game": exam.tables[at].game.id, "skill": skill, "answers": count} for at, skill, count in exam.parts
        ],
        "length": exam.length,
        "pass_mark": exam.pass_mark,
        "pace_ms": exam.pace_ms,
        "traps": exam.traps,
        "same_deals": exam.same_deals,
    }


def _report(done: str, exam: Exam, as_json: bool) -> None:
    if as_json:
        print_json(_summary(exam))
    else:
        terms = (
            f"{exam.length} answers, {exam.pass_mark}% to pass, at a median of {exam.pace_ms / 1000:g} s or less"
        )
        click.echo(f"{done} {exam.name} ({exam.id[:_SHORT_ID]}): {terms}.")
