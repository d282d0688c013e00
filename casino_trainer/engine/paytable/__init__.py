"""Pay tables: what one is, how its file is checked and read, and the tables that a game has."""

from casino_trainer.engine.paytable.pay_checks import MAX_NAME_LENGTH, from_data, line_faults, underpaid_lines
from casino_trainer.engine.paytable.pay_file import load, write
from casino_trainer.engine.paytable.pay_form import OPTIONAL_LINES, PayForm, PayRule, PayTable, RuleValue
from casino_trainer.engine.paytable.pay_library import (
    available,
    built_in,
    check_name,
    delete,
    find,
    is_own,
    save,
    user_folder,
)
from casino_trainer.engine.paytable.pay_names import spoken, title

__all__ = [
    "MAX_NAME_LENGTH",
    "OPTIONAL_LINES",
    "PayForm",
    "PayRule",
    "PayTable",
    "RuleValue",
    "available",
    "built_in",
    "check_name",
    "delete",
    "find",
    "from_data",
    "is_own",
    "line_faults",
    "load",
    "save",
    "spoken",
    "title",
    "underpaid_lines",
    "user_folder",
    "write",
]
