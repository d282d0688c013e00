"""Answering questions: the table, the drills and exams all run here."""
