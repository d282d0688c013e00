"""What a trainee should do next, and whether they are on course."""
