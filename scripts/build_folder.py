"""Build dist/casino-trainer, a folder that runs on PCs with no Python and no network, and on macOS an app.

    python -m pip install . pyinstaller
    python scripts/build_folder.py

Build on the kind of system that will run it, and on Linux on the oldest release that will.
"""

import shutil
import subprocess
import sys
from pathlib import Path

from PySide6.QtGui import QImage

ROOT = Path(__file__).resolve().parent.parent
WORK, FOLDER = ROOT / "build" / "folder", ROOT / "dist" / "casino-trainer"
INSTALLER = """#!/bin/sh
# Adds Casino Trainer, from wherever this folder now is, to this user's applications menu.
set -e
here=$(cd "$(dirname "$0")" && pwd)
menu="${XDG_DATA_HOME:-$HOME/.local/share}/applications"
mkdir -p "$menu"
cat > "$menu/casino-trainer.desktop" <<END
[Desktop Entry]
Type=Application
Name=Casino Trainer
Comment=Learn to deal casino games
Exec="$here/casino-trainer-window"
Icon=$here/casino-trainer.png
Categories=Education;
END
echo "Added $menu/casino-trainer.desktop"
"""


def main() -> None:
    WORK.mkdir(parents=True, exist_ok=True)
    icon = WORK / "casino-trainer.png"
    if not QImage(str(ROOT / "assets" / "icon.svg")).save(str(icon)):
        sys.exit("The icon could not be drawn.")
    subprocess.run(
        [
            *(sys.executable, "-m", "PyInstaller", "--noconfirm", "--log-level=WARN"),
            *(f"--distpath={FOLDER.parent}", f"--workpath={WORK}", str(ROOT / "scripts" / "casino-trainer.spec")),
        ],
        check=True,
    )
    for file in (icon, ROOT / "LICENSE", ROOT / "README.md"):
        shutil.copy(file, FOLDER)
    shutil.copytree(ROOT / "docs", FOLDER / "docs")
    if sys.platform == "linux":
        (FOLDER / "add-to-menu.sh").write_text(INSTALLER)
        (FOLDER / "add-to-menu.sh").chmod(0o755)
    print(f"Built {FOLDER}. Copy the whole folder, and open casino-trainer-window inside it.")


if __name__ == "__main__":
    main()
