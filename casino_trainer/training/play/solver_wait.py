"""Prepares a pay table's solver in the background, and holds up only what cannot be done without it."""

from collections.abc import Callable
from functools import partial

from casino_trainer.analyzer.solver import Solver, prepared, quick_to_prepare
from casino_trainer.core.errors import TrainerError
from casino_trainer.engine.house.house_game import HouseGame
from casino_trainer.engine.paytable import PayTable
from casino_trainer.training.display import Remark
from casino_trainer.training.drills.decision import coach_for
from casino_trainer.training.flow.flow import Background, Flow


class SolverWait:
    def __init__(self, flow: Flow, game: HouseGame, table: PayTable, solved: Callable[[], object]) -> None:
        self._flow, self._game, self._table, self._then = flow, game, table, solved
        self._job: Background | None = None
        self._held: Callable[[], object] | None = None
        self._share = 0.0

    @property
    def holding_up(self) -> bool:
        return self._held is not None

    @property
    def status(self) -> str:
        return f"Working out best play for this pay table… {self._share:.0%}"

    @property
    def ready(self) -> Solver:
        """The solver, within `when_ready`."""
        solver = coach_for(self._table).solver
        assert solver
        return solver

    def prepare(self) -> None:
        if not coach_for(self._table).solver and not (self._job and self._job.running):
            game = self._game
            # Even asking imports the solver and NumPy, which the window should not wait for.
            self._job = self._flow.presenter.in_background(lambda _: quick_to_prepare(game), self._solve)

    def when_ready(self, act: Callable[[], object]) -> None:
        if coach_for(self._table).solver:
            act()
        else:
            self._held, self._flow.trouble = act, ""
            self.prepare()

    def cancel(self) -> None:
        if self._job:
            self._job.cancel()

    def _solve(self, quick: bool) -> None:
        flow = self._flow
        self._job = flow.presenter.in_background(
            partial(prepared, self._game, self._table),
            flow.then_refresh(self._solved),
            failed=flow.then_refresh(self._failed),
            progress=flow.then_refresh(self._progressed),
            in_process=not quick,
        )

    def _solved(self, solver: Solver) -> None:
        coach_for(self._table).solver, act, self._held = solver, self._held, None
        self._flow.last = Remark()
        self._then()
        if act:
            act()

    def _failed(self, error: TrainerError) -> None:
        self._held = None
        self._flow.report_trouble(f"{error} {self._flow.retry_advice}")

    def _progressed(self, share: float) -> None:
        self._share = share
        self._flow.last = Remark("" if self._held else self.status, "quiet")
