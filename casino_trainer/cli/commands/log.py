"""`log`: verify, merge and back up the training log, or fill a sample."""

from pathlib import Path

import click

from casino_trainer.cli.access import PIN_VARIABLE, ask_pin, open_log
from casino_trainer.cli.output import json_option, print_json, progress_bar

_FILE = click.Path(dir_okay=False, path_type=Path)


@click.group("log")
def command() -> None:
    """Verify, merge or back up the training log, or make a sample."""


@command.command()
@json_option
def verify(as_json: bool) -> None:
    """Grade every answer afresh, and list each row that was edited, was removed or disagrees."""
    from casino_trainer.log.verify import verify

    with open_log(must_exist=True) as log, progress_bar("Verifying") as progress:
        answers, mismatches = verify(log, progress)
    if as_json:
        print_json(
            {"answers": answers, "mismatches": len(mismatches), "rows": [row._asdict() for row in mismatches]}
        )
    else:
        for kind, row_id, trainee, problem in mismatches:
            click.echo(
                f"{kind.capitalize()} {row_id}".strip() + (f" ({trainee})" if trainee else "") + f": {problem}"
            )
        found = _count(len(mismatches), "mismatch", "mismatches") if mismatches else "no mismatches"
        click.echo(f"Checked {_count(answers, 'answer')}: {found}.")
    raise SystemExit(1 if mismatches else 0)


@command.command()
@click.argument("other", type=_FILE)
def merge(other: Path) -> None:
    """Bring another PC's log into this one. OTHER is left as it is.

    If OTHER has a supervisor's PIN, that is asked for too. Scripts give it in CASINO_TRAINER_OTHER_PIN, or in
    CASINO_TRAINER_PIN when the two are the same.
    """
    from casino_trainer.log.merge import merge
    from casino_trainer.log.pins import PinNeededError

    with open_log() as log, progress_bar("Merging") as progress:
        try:
            merged = merge(log, other, progress)
        except PinNeededError:
            pin = ask_pin(f"Supervisor's PIN of {other}", "CASINO_TRAINER_OTHER_PIN", PIN_VARIABLE)
            merged = merge(log, other, progress, pin)
        added = (
            _count(merged.trainees, "trainee"),
            _count(merged.sittings, "sitting"),
            _count(merged.answers, "answer"),
        )
        click.echo("Added {}, {} and {}.".format(*added) + " This log is a sample." * log.is_sample)
    if merged.left_out:
        click.echo(f"Left out {_count(merged.left_out, 'erased person', 'erased people')}.")
    if merged.erased:
        click.echo(f"Erased {_count(merged.erased, 'person', 'people')} here, as had been done in {other}.")


@command.command()
@click.argument("dest", type=_FILE)
def backup(dest: Path) -> None:
    """Copy the log to DEST, which must not exist yet."""
    from casino_trainer.log.backup import backup

    with open_log(must_exist=True) as log, progress_bar("Copying") as progress:
        backup(log, dest, progress)
    click.echo(f"Backed up to {dest}.")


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
        f"{log.path} is now a sample: {_count(answers, 'simulated answer')} from {_count(trainees, 'trainee')}."
    )


def _count(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or one + 's'}"
