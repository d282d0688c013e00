"""The version that each stored round carries, and how an older round's questions are brought up to date.

There is one grader. When a drill or a ruling improves, VERSION goes up and the drill's `Question.migrate` writes
what an older question took for granted into its detail, so that today's grader gives the old answer the old mark.
"""

VERSION = 2
FIRST_VERSION = 1  # of every round in a log of format 1
