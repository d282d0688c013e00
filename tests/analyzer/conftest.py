import casino_trainer.analyzer  # noqa: F401  It must come before NumPy: see its own comment.
