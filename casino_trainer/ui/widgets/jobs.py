"""The one way to do slow work without freezing the window."""

import threading
import traceback
from collections.abc import Callable
from queue import SimpleQueue
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QObject, QTimer

from casino_trainer.core.errors import TrainerError
from casino_trainer.core.money import currency, use_currency
from casino_trainer.core.progress import Progress

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

Message = tuple[str, Any]


class _CancelledError(Exception):
    pass


class Job[T](QObject):
    """Runs `work(progress)` at once, and calls back on the window's thread unless it is cancelled first.

    A thread suits work that waits on SQLite or a file. Work that computes for long goes `in_process`, where it
    cannot hold the interpreter's lock; it must then be picklable, such as a `partial` of a module's function.
    With no `failed`, a TrainerError is raised on the window's thread, which shows its message.
    """

    def __init__(
        self,
        parent: QObject,
        work: Callable[[Progress], T],
        done: Callable[[T], object] = lambda _: None,
        *,
        failed: Callable[[TrainerError], object] | None = None,
        progress: Callable[[float], object] | None = None,
        in_process: bool = False,
    ) -> None:
        super().__init__(parent)
        self._done, self._failed, self._progress = done, failed, progress
        self._messages: SimpleQueue[Message] = SimpleQueue()
        self._cancelled = cancelled = threading.Event()
        self.running = True
        # The worker holds no Qt object, so closing the window in mid-job is safe.
        self.destroyed.connect(lambda: cancelled.set())
        target = _run_in_process if in_process else _run
        threading.Thread(target=target, args=(work, self._messages.put, cancelled), daemon=True).start()
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._deliver)
        self._timer.start(10)

    def cancel(self) -> None:
        """Stop at the work's next report of progress. Harmless once the job is over."""
        if self.running:
            self.running = False
            self._cancelled.set()
            self._timer.stop()
            self.deleteLater()

    def _deliver(self) -> None:
        # Only the latest progress is shown: work can report it faster than the window can paint it.
        arrived = [self._messages.get() for _ in range(self._messages.qsize())]
        shares = [value for kind, value in arrived if kind == "progress"]
        if shares and self._progress and self.running:
            self._progress(shares[-1])
        for kind, value in arrived:
            if kind == "progress" or not self.running:
                continue
            self.cancel()
            if kind == "done":
                self._done(value)
            elif self._failed and isinstance(value, TrainerError):
                self._failed(value)
            else:
                raise value


def _run(work: Callable[[Progress], Any], send: Callable[[Message], None], cancelled: threading.Event) -> None:
    def progress(share: float) -> None:
        if cancelled.is_set():
            raise _CancelledError
        send(("progress", share))

    try:
        send(("done", work(progress)))
    except Exception as error:
        error.add_note(traceback.format_exc())  # a traceback does not cross between processes by itself
        send(("failed", error))


def _run_in_process(
    work: Callable[[Progress], Any], send: Callable[[Message], None], cancelled: threading.Event
) -> None:
    import multiprocessing  # not needed at launch

    context = multiprocessing.get_context("spawn")  # forking would copy Qt's threads
    receiver, sender = context.Pipe(duplex=False)
    worker = context.Process(target=_serve, args=(work, sender, currency()), daemon=True)
    try:
        with sender:
            worker.start()
        while not cancelled.is_set():
            if receiver.poll(0.05):
                send(receiver.recv())
    except EOFError:
        send(("failed", TrainerError("The background work stopped before it had finished.")))
    except Exception as error:
        send(("failed", error))
    finally:
        receiver.close()
        if worker.pid:
            worker.terminate()
            worker.join()


def _serve(work: Callable[[Progress], Any], sender: Connection, sign: str) -> None:
    use_currency(sign)
    _run(work, sender.send, threading.Event())
