# PyInstaller's recipe, run by build_folder.py: one folder of libraries, with a console and a windowed launcher.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import copy_metadata

ROOT = Path(SPECPATH).parent
ICON = None if sys.platform == "linux" else str(ROOT / "build" / "folder" / "casino-trainer.png")
# Commands, screens, games and solvers are imported by name, where PyInstaller cannot see it.
SOURCES = (path.relative_to(ROOT).with_suffix("") for path in (ROOT / "casino_trainer").rglob("*.py"))
MODULES = [".".join(path.parts) for path in SOURCES if not path.name.startswith("__")]

found = Analysis(
    [str(ROOT / "casino_trainer" / "__main__.py")],
    pathex=[str(ROOT)],
    hiddenimports=[*MODULES, "_cffi_backend"],  # PyNaCl loads that one from C
    datas=[
        *((str(ROOT / data), f"casino_trainer/{data}") for data in ("assets", "paytables")),
        *copy_metadata("casino-trainer"),
    ],
    excludes=["pytest", "hypothesis", "mypy", "tkinter"],
)
# A conda-built Python needs its own C++ and OpenSSL libraries, which are newer than the system's that Qt finds.
OWN = {path.name: str(path) for path in Path(sys.base_prefix, "lib").glob("lib*.so.*")}
found.binaries = [(name, OWN.get(name, source), kind) for name, source, kind in found.binaries]
modules = PYZ(found.pure)
# The first is the one that a macOS app opens.
launchers = [
    EXE(modules, found.scripts, exclude_binaries=True, name=name, console=console, icon=ICON)
    for name, console in (("casino-trainer-window", False), ("casino-trainer", True))
]
folder = COLLECT(*launchers, found.binaries, found.datas, name="casino-trainer")
if sys.platform == "darwin":
    # A bundle takes its console setting from the last launcher, which would keep the app out of the Dock.
    BUNDLE(folder, name="Casino Trainer.app", icon=ICON, info_plist={"LSBackgroundOnly": False})
