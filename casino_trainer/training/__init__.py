"""Teaching and testing, with no Qt: sittings, questions, drills, the ladder and exams."""
