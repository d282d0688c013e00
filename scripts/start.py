#!/usr/bin/env python3
"""Set up whatever is missing, then open the app or run the tests. It needs only Python 3.14 or later.

python3 scripts/start.py [COMMAND ...]      the window, or any casino-trainer command
python3 scripts/start.py test [ARGS ...]    the tests; further arguments go to pytest
"""

import ctypes
import hashlib
import importlib.util
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
# What Qt loads, and the Debian or Ubuntu package that has it.
QT_LIBRARIES = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libxkbcommon.so.0": "libxkbcommon0",
    "libdbus-1.so.3": "libdbus-1-3",
    "libfontconfig.so.1": "libfontconfig1",
    "libglib-2.0.so.0": "libglib2.0-0",
}
X_LIBRARIES = {
    "libxcb-cursor.so.0": "libxcb-cursor0",
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libxcb-icccm.so.4": "libxcb-icccm4",
    "libxcb-keysyms.so.1": "libxcb-keysyms1",
    "libxcb-shape.so.0": "libxcb-shape0",
}


def say(text: str) -> None:
    print(text, file=sys.stderr, flush=True)


def must(*command: object) -> None:
    """Set-up talks on standard error, so that a command's own output can be piped."""
    words = [str(word) for word in command]
    if subprocess.run(words, stdout=sys.stderr, check=False).returncode:
        sys.exit(f"Set-up stopped, because this failed: {' '.join(words)}")


def loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def install_system_packages(libraries: dict[str, str]) -> None:
    missing = [package for library, package in libraries.items() if not loads(library)]
    if not PYTHON.exists() and not importlib.util.find_spec("ensurepip"):
        missing.append(f"python3.{sys.version_info.minor}-venv")
    if not missing:
        return
    if not shutil.which("apt-get"):
        sys.exit(f"Install your system's equivalents of these Debian packages, then try again: {' '.join(missing)}")
    say(f"Installing missing system packages with apt-get: {' '.join(missing)}")
    root = [] if os.geteuid() == 0 else ["sudo"]
    if root and not shutil.which("sudo"):
        sys.exit(f"That needs root. Ask for this to be run, then try again: apt-get install {' '.join(missing)}")
    must(*root, "apt-get", "update", "-qq")
    must(*root, "apt-get", "install", "-y", "-qq", "--no-install-recommends", *missing)


def needs_older_qt() -> bool:
    """On Arm Linux the latest PySide6 needs glibc 2.39."""
    library, version = platform.libc_ver()
    return platform.machine() == "aarch64" and library == "glibc" and tuple(map(int, version.split("."))) < (2, 39)


def install_project(extra: str) -> None:
    """Once for each version of pyproject.toml and of Python, and again if the folder has moved."""
    made_for = os.fsencode(f"{ROOT} {sys.version_info[:2]}")
    wanted = hashlib.sha256((ROOT / "pyproject.toml").read_bytes() + made_for).hexdigest()
    stamps = [VENV / f"installed{each}.txt" for each in (extra, "[dev]")]
    if PYTHON.exists() and any(stamp.exists() and stamp.read_text() == wanted for stamp in stamps):
        return
    say(f"Installing Casino Trainer and its libraries into {VENV}. This takes a minute, once.")
    if VENV.exists() and not any(VENV.glob(f"lib/python3.{sys.version_info.minor}")) and os.name != "nt":
        shutil.rmtree(VENV)  # made by another Python, whose links venv would keep
    must(sys.executable, "-m", "venv", VENV)
    if needs_older_qt():
        # The last wheel that loads there runs on this Python, though its label stops at 3.13.
        must(PYTHON, "-m", "pip", "install", "--quiet", "--ignore-requires-python", "PySide6-Essentials")
    must(PYTHON, "-m", "pip", "install", "--quiet", "--editable", f"{ROOT}{extra}")
    must(PYTHON, "-m", "compileall", "-q", ROOT / "casino_trainer")  # as pip does for a plain install
    stamps[0].write_text(wanted)


def main(arguments: list[str]) -> int:
    if sys.version_info < (3, 14):
        sys.exit("Casino Trainer needs Python 3.14 or later.")
    testing = arguments[:1] == ["test"]
    if sys.platform == "linux":
        install_system_packages({**QT_LIBRARIES, **(X_LIBRARIES if os.environ.get("DISPLAY") else {})})
    install_project("[dev]" if testing else "")
    if testing:
        return subprocess.call([PYTHON, "-m", "pytest", *(arguments[1:] or ["-q", "-n", "auto"])], cwd=ROOT)
    return subprocess.call([PYTHON, "-P", "-m", "casino_trainer", *arguments])


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
