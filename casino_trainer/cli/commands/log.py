"""`log`: verify, merge, back up, restore and salvage the training log, join two records, or fill a sample."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import click

from casino_trainer.cli.access import PIN_VARIABLE, ask_pin, log_path, open_log
from casino_trainer.cli.output import json_option, print_json, print_table, progress_bar
from casino_trainer.core.progress import Progress
from casino_trainer.reports.cells import counted

if TYPE_CHECKING:
    from casino_trainer.log.repair import GivenPins

_FILE = click.Path(dir_okay=False, path_type=Path)
_OTHER_PIN_VARIABLE = "CASINO_TRAINER_OTHER_PIN"
_KINDS = {"erasures": "erasure", "renames": "rename", "clashes": "clash"}


@click.group("log")
def command() -> None:
    """Verify, merge, back up, restore or salvage the training log, or make a sample."""


@command.command()
@json_option
def verify(as_json: bool) -> None:
    """Grade every answer afresh, and list each row that was edited, was removed or disagrees."""
    from casino_trainer.analyzer.solver import cores
    from casino_trainer.log.losses import repair_notes
    from casino_trainer.log.verify import verify

    with open_log(must_exist=True) as log, progress_bar("Verifying") as progress:
        answers, mismatches = verify(log, progress, cores())
        notes = repair_notes(log)
    if as_json:
        found = {"answers": answers, "mismatches": len(mismatches), "rows": [row._asdict() for row in mismatches]}
        print_json(found | {"repairs": notes} if notes else found)
    else:
        for note in notes:
            click.echo(note)
        for kind, row_id, trainee, problem in mismatches:
            click.echo(
                f"{kind.capitalize()} {row_id}".strip() + (f" ({trainee})" if trainee else "") + f": {problem}"
            )
        outcome = counted(len(mismatches), "mismatch", "mismatches") if mismatches else "no mismatches"
        click.echo(f"Checked {counted(answers, 'answer')}: {outcome}.")
    raise SystemExit(1 if mismatches else 0)


@command.command()
@click.argument("other", type=_FILE)
@click.option(
    "--apply",
    type=click.Choice([*_KINDS, "all"]),
    multiple=True,
    help="Erase or rename as OTHER did, or take two names with one ID for one person. May be repeated.",
)
@click.option("--keep-apart", is_flag=True, help="Two names with one ID are two people: add OTHER's with no ID.")
@click.option("--dry-run", is_flag=True, help="Only say what a plain merge would do.")
@json_option
def merge(other: Path, apply: tuple[str, ...], keep_apart: bool, dry_run: bool, as_json: bool) -> None:
    """Back this log up, and bring another PC's log into it. OTHER is left as it is.

    People whose employee ID and name agree are joined. Each erasure, rename and clash is named and skipped.

    If OTHER has a supervisor's PIN, that is needed too. Scripts give it in CASINO_TRAINER_OTHER_PIN, or in
    CASINO_TRAINER_PIN when the two are the same.
    """
    from casino_trainer.log.merge import Merged, merge, preview_merge
    from casino_trainer.log.merge_people import Choices
    from casino_trainer.log.pins import PinNeededError
    from casino_trainer.log.twins import possible_twins

    if dry_run and (apply or keep_apart):
        raise click.UsageError("--dry-run lists what there is to apply, so it takes no --apply or --keep-apart.")
    if keep_apart and "clashes" in apply:
        raise click.UsageError("--apply clashes joins the people whom --keep-apart would keep apart. Give one.")
    kinds = [kind for name, kind in _KINDS.items() if name in apply or "all" in apply]
    choices = Choices(kinds, ["clash"] if keep_apart else [])

    def run(pin: str | None) -> Merged:
        with progress_bar("Merging") as progress:
            return preview_merge(log, other, pin) if dry_run else merge(log, other, progress, pin, choices)

    with open_log() as log:
        try:
            merged = run(None)
        except PinNeededError:
            merged = run(ask_pin(f"Supervisor's PIN of {other}", _OTHER_PIN_VARIABLE, PIN_VARIABLE))
        is_sample, twins = log.is_sample, possible_twins(log)
    if as_json:
        named = {
            way: [{"kind": each.kind, "text": each.text} for each in differences]
            for way, differences in (("skipped", merged.skipped), ("applied", merged.applied))
        }
        print_json(merged._asdict() | named | {"backup": merged.backup and str(merged.backup)})
        return
    click.echo(
        f"{'Would add' if dry_run else 'Added'} {counted(merged.trainees, 'trainee')},"
        f" {counted(merged.sittings, 'sitting')} and {counted(merged.answers, 'answer')}."
        + (" This log is a sample." if is_sample else "")
    )
    for name in merged.left_out:
        click.echo(f"Left out {name}, who has been erased from this log.")
    for way, differences in (("Applied", merged.applied), ("Skipped", merged.skipped)):
        for each in differences:
            click.echo(f"{way} {each.kind}: {each.text}")
    if held := [name for name, kind in _KINDS.items() if any(each.kind == kind for each in merged.skipped)]:
        click.echo(f"To apply what was skipped, merge again with: --apply {' --apply '.join(held)}")
    if "clashes" in held:
        click.echo("If a clash is two people, merge again with: --keep-apart")
    if twins:
        click.echo("Some people may be in the log twice. To list them: casino-trainer log join")
    if merged.backup:
        click.echo(f"Backed up first to {merged.backup}.")


@command.command()
@click.argument("dest", type=_FILE)
def backup(dest: Path) -> None:
    """Copy the log, with your pay tables and settings, to DEST, which must not exist yet. The copy is checked."""
    from casino_trainer.log.backup import backup

    with open_log(must_exist=True) as log, progress_bar("Copying") as progress:
        backup(log, dest, progress)
    click.echo(f"Backed up to {dest}.")


@command.command()
@json_option
def backups(as_json: bool) -> None:
    """List the automatic backups, the newest first."""
    from casino_trainer.log.backup_folder import kept_copies

    copies = kept_copies(log_path())
    if as_json:
        print_json([{"made": made.isoformat(), "reason": why, "path": str(path)} for made, why, path in copies])
    elif copies:
        print_table(
            ("Made", "Why", "File"), ((f"{at:%Y-%m-%d %H:%M}", why, str(to)) for at, why, to in copies), left=3
        )
    else:
        click.echo("There are no automatic backups yet. One is made on each day that the log is used.")


@command.command()
@click.argument("backup", type=_FILE)
def restore(backup: Path) -> None:
    """Replace the log with BACKUP, and keep what it replaces beside it. The log may be damaged or missing."""
    from casino_trainer.classroom.class_setup import needs_taking_over
    from casino_trainer.log.repair import restore

    restored = _with_pins("Restoring", lambda progress, given: restore(log_path(), backup, progress, given))
    click.echo(f"Restored {counted(restored.trainees, 'trainee')} and {counted(restored.answers, 'answer')}.")
    for name in restored.files:
        click.echo(f"Put back {name}.")
    for name in restored.left_out:
        click.echo(f"Left out {name}, who has been erased since.")
    click.echo(f"What it replaced is in {restored.replaced}. Restore that to undo this, or merge it to have both.")
    if needs_taking_over(log_path()):
        click.echo("To run its class from this PC, run `class recover`, which takes the recovery code.")


@command.command()
def salvage() -> None:
    """Rebuild a damaged log from all that can be read of it, and of its latest automatic backup."""
    from casino_trainer.log.repair import salvage

    salvaged = _with_pins("Salvaging", lambda progress, given: salvage(log_path(), progress, given))
    click.echo(f"{salvaged}\nThe damaged file is kept as {salvaged.damaged}.")


@command.command()
@click.argument("who", required=False)
@click.argument("into", required=False)
def join(who: str | None, into: str | None) -> None:
    """Make two records one person, with the name and ID of INTO. With no names, list who may be here twice.

    Each is an employee ID, a name that only one trainee has, or a record from `roster list`.
    """
    from casino_trainer.log.twins import possible_twins
    from casino_trainer.reports.namesakes import called, find_trainee

    if who and not into:
        raise click.UsageError("Name both records: casino-trainer log join WHO INTO")
    with open_log(must_exist=True) as log:
        if who and into:
            click.echo(f"Joined as {called(log.join(find_trainee(log, who).id, find_trainee(log, into).id))}.")
            return
        twins = possible_twins(log)
    for typed, listed in twins:
        click.echo(f"{typed.name} may be {called(listed)}: casino-trainer log join {typed.id[:8]} {listed.id[:8]}")
    if not twins:
        click.echo("Nobody seems to be in the log twice.")


@command.command()
@click.option("--trainees", type=int, default=24, show_default=True)
@click.option("--answers", type=int, default=12_000, show_default=True, help="In all.")
@click.option("--seed", type=int, help="The same seed gives the same cards and answers.")
def sample(trainees: int, answers: int, seed: int | None) -> None:
    """Fill a new log with a simulated class, and mark it as a sample.

    Give it a file of its own: casino-trainer --log sample.db log sample
    """
    from casino_trainer.log.sample import sample

    if click.get_current_context().find_root().params["log"] is None:
        raise click.UsageError("A sample needs a file of its own: casino-trainer --log sample.db log sample")
    with open_log() as log, progress_bar("Simulating") as progress:
        sample(log, trainees, answers, progress, seed)
    click.echo(
        f"{log.path} is now a sample: {counted(answers, 'simulated answer')} from {counted(trainees, 'trainee')}."
    )


def _with_pins[T](doing: str, repair: Callable[[Progress, GivenPins], T]) -> T:
    """Only a repair can tell which PINs it takes, since the log may not open."""
    from casino_trainer.log.pins import OtherPinNeededError, PinNeededError
    from casino_trainer.log.repair import GivenPins

    given = GivenPins(os.environ.get(PIN_VARIABLE) or None)
    while True:
        try:
            with progress_bar(doing) as progress:
                return repair(progress, given)
        except OtherPinNeededError:
            pin = ask_pin("Supervisor's PIN of the backup", _OTHER_PIN_VARIABLE, PIN_VARIABLE)
            given = given._replace(backup=pin)
        except PinNeededError:
            given = given._replace(log=ask_pin("Supervisor's PIN", PIN_VARIABLE))
