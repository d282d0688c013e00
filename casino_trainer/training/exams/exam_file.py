"""The file that carries an exam to other PCs."""

import json
from pathlib import Path

from casino_trainer.core.errors import InputError, TrainerError
from casino_trainer.core.files import write_text
from casino_trainer.core.text import read_text
from casino_trainer.training.exams.exam_terms import MALFORMED, Exam, checksum_of

SUFFIX = ".exam"
MAX_FILE_BYTES = 4 * 1024 * 1024
_FORMAT, _VERSION = "casino-trainer exam", 1


def save(exam: Exam, path: Path) -> None:
    """Write the file that carries an exam to other PCs. It holds the questions and none of their answers."""
    data = exam.to_data()
    write_text(
        path, json.dumps({"format": _FORMAT, "version": _VERSION, "checksum": checksum_of(data), "exam": data})
    )


def load(path: Path) -> Exam:
    text = read_text(path, MAX_FILE_BYTES)
    try:
        return _read(text)
    except TrainerError as error:
        raise InputError(f"{path}: {error}") from error


def _read(text: str) -> Exam:
    again = "Export it again from the PC where it was set."
    try:
        file = json.loads(text)
        checksum = checksum_of(file.get("exam")) if isinstance(file, dict) else ""
    except (ValueError, RecursionError) as error:
        where = f" (line {error.lineno})" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"not an exam file, or a damaged one{where}. {again}") from error
    if not isinstance(file, dict) or file.get("format") != _FORMAT:
        raise InputError("not an exam file.")
    if file.get("version") != _VERSION:
        raise InputError("an exam file from another version of Casino Trainer. Use the same version on both PCs.")
    if file.get("checksum") != checksum:
        raise InputError(f"this exam was changed after it was saved. {again}")
    exam = Exam.from_data(file.get("exam", {}))
    # A deal that cannot be played is refused now, and not halfway through somebody's exam.
    for number, exercise in enumerate(exam.deals, start=1):
        try:
            for question in exam.restored(exercise):
                _ = question.heading, question.prompts, question.view(), question.grade(question.key())
        except (TrainerError, *MALFORMED) as error:
            raise InputError(f"deal {number} of this exam cannot be played. {again}") from error
    return exam
