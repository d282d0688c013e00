"""Exams: what a supervisor sets, the questions of a sitting, its result, and the file that carries it."""

from casino_trainer.training.exams.exam_file import MAX_FILE_BYTES, SUFFIX, load, save
from casino_trainer.training.exams.exam_terms import (
    FULL_TABLE,
    MAX_LENGTH,
    MAX_NAME_LENGTH,
    MAX_PACE_MS,
    MIN_PACE_MS,
    Exam,
    ExamPart,
    ExamResult,
    ExamTable,
    Exercise,
)
from casino_trainer.training.exams.setting import mix_choices, set_exam

__all__ = [
    "FULL_TABLE",
    "MAX_FILE_BYTES",
    "MAX_LENGTH",
    "MAX_NAME_LENGTH",
    "MAX_PACE_MS",
    "MIN_PACE_MS",
    "SUFFIX",
    "Exam",
    "ExamPart",
    "ExamResult",
    "ExamTable",
    "Exercise",
    "load",
    "mix_choices",
    "save",
    "set_exam",
]
