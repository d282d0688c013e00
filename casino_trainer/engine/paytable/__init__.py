"""Pay tables: what one is, how its file is checked and read, and the tables that a game has."""

from casino_trainer.engine.paytable.pay_checks import MAX_NAME_LENGTH, from_data, line_faults, underpaid_lines
from casino_trainer.engine.paytable.pay_differences import differences, spell_rule
from casino_trainer.engine.paytable.pay_file import load, write
from casino_trainer.engine.paytable.pay_form import (
    OPTIONAL_LINES,
    PayForm,
    PayRule,
    PayTable,
    RuleValue,
    lines_under,
)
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
from casino_trainer.engine.paytable.pay_names import due_on, spoken, title
from casino_trainer.engine.paytable.prizes import Pay, PayStyle, Prize, parse_pay, spell_pay

__all__ = [
    "MAX_NAME_LENGTH",
    "OPTIONAL_LINES",
    "Pay",
    "PayForm",
    "PayRule",
    "PayStyle",
    "PayTable",
    "Prize",
    "RuleValue",
    "available",
    "built_in",
    "check_name",
    "delete",
    "differences",
    "due_on",
    "find",
    "from_data",
    "is_own",
    "line_faults",
    "lines_under",
    "load",
    "parse_pay",
    "save",
    "spell_pay",
    "spell_rule",
    "spoken",
    "title",
    "underpaid_lines",
    "user_folder",
    "write",
]
