"""The keys, which are the same in a lesson, a drill, Deal and an exam."""

from casino_trainer.training.hints import HINT_KEY
from casino_trainer.training.prompts import FLOOR_KEY

KEY_GUIDE = {
    "Settling a bet": (
        ("T", "Take it"),
        ("R", "Take it, and the rest"),
        ("P", "Push it"),
        ("E", "Pay even money"),
        ("0–9", "Type an amount, then Enter"),
        ("A–L", "Take a chip from the rack"),
    ),
    "Dealing a round": (
        ("N", "No more bets"),
        ("D", "Deal"),
        ("O", "Turn up the shared cards"),
        ("1–8", "Open a seat's hand"),
        ("M", "Clear cards"),
        (FLOOR_KEY, "Call the floor"),
    ),
    "At any time": (
        ("Enter", "Commit, or go on"),
        ("⌫", "Undo"),
        (HINT_KEY, "A hint; after a mistake, its lesson"),
        ("Space", "Pause"),
        ("Esc", "Finish"),
        ("Ctrl+1…", "Go to a screen on the rail"),
    ),
}
