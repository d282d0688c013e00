import sys

from casino_trainer.cli import main

if __name__ == "__main__":
    if getattr(sys, "frozen", False):  # in the self-contained folder, worker processes start here too
        from multiprocessing import freeze_support

        freeze_support()
    main(prog_name="casino-trainer")
