"""Draws a sitting: the table, the drills, exams and play all run here."""
