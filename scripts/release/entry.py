"""What both programs of a download run."""

import sys
from pathlib import Path

from penrose._cli import launcher, main

sys.exit(launcher.main() if Path(sys.executable).stem == "penrose-game" else main())
