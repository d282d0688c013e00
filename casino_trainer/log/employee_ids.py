"""Which employee IDs identify a person."""

import re

_PLACEHOLDER = re.compile(
    r"|na|none|nil|null|nan|blank|empty|missing|unknown|pending|tb[acd]|tobe(advised|assigned|confirmed|determined)"
    r"|noid|unassigned|not(yet|applicable|assigned|available|known)|new(hire|starter)?|temp|trainee|xx+"
)


def is_placeholder(employee_id: str) -> bool:
    """Whether this is what people write when there is no ID yet, such as `N/A`, `TBD`, a dash or nothing."""
    return bool(_PLACEHOLDER.fullmatch("".join(filter(str.isalnum, employee_id.casefold()))))
