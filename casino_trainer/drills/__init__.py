"""Questions: pose, grade, diagnose, and choose what comes next."""
