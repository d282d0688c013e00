"""One module a house game, named after its ID, each with a `Solver` (see `analyzer.solver`)."""
