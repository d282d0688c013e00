"""Saving a game's handout from the window."""

from PySide6.QtWidgets import QWidget

from casino_trainer.core.progress import Progress
from casino_trainer.engine.table_rules import Rules
from casino_trainer.games import AnyGame
from casino_trainer.ui.widgets.basics import tell
from casino_trainer.ui.widgets.file_dialogs import file_to_save
from casino_trainer.ui.widgets.jobs import Job


def print_handout(parent: QWidget, game: AnyGame, rules: Rules) -> None:
    if not (path := file_to_save(parent, "Save the handout", f"{game.name} lessons.pdf")):
        return

    def write(progress: Progress) -> None:
        from casino_trainer.reports.handout import write_handout  # ReportLab is slow to load
        from casino_trainer.ui.widgets.pdf_text import shape

        write_handout(path, game, rules, shape)

    Job(parent, write, lambda _: tell(parent, "The handout is ready to print", f"It is saved as {path}."))
