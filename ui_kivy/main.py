"""The entry point on Android. docs/android.md says how to build it."""

import os
import sys
from pathlib import Path

# The bundle is Ludolog as pip installs it: its metadata is how the games are found.
sys.path.insert(0, str(Path(__file__).absolute().with_name("bundle")))

if private := os.environ.get("ANDROID_PRIVATE"):
    # The app's own folder is replaced at each update, so the matches live beside it.
    os.environ.setdefault("LUDOLOG_HOME", str(Path(private, "ludolog")))

if "ANDROID_ARGUMENT" in os.environ:
    from android import mActivity

    # The file dialog starts here: it needs no permission, and a computer can reach it by USB.
    shared = mActivity.getExternalFilesDir(None)
    os.environ["HOME"] = shared.getAbsolutePath() if shared else os.environ["LUDOLOG_HOME"]

if __name__ == "__main__":
    from ludolog.host import Host
    from ludolog.install.gallery import update
    from ludolog_kivy.launch import run

    update(Host())
    run()
