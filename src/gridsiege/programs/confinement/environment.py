"""The environment variables that a program sees."""

import os
import sys
from pathlib import Path

SEARCH_PATHS = (
    "LD_LIBRARY_PATH", "LIBRARY_PATH", "CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "NODE_PATH",
)  # fmt: skip
"""A toolchain outside the system's folders finds its own parts through these."""

_OF_TOOLCHAINS = (
    "PATH", "JAVA_HOME", "SDKROOT", "DEVELOPER_DIR", "PYENV_VERSION", "INCLUDE", "LIB",
    *SEARCH_PATHS,
)  # fmt: skip
_OF_WINDOWS = (
    "SYSTEMROOT", "SYSTEMDRIVE", "WINDIR", "COMSPEC", "PATHEXT", "OS", "NUMBER_OF_PROCESSORS",
    "PROCESSOR_ARCHITECTURE", "PROGRAMDATA", "PROGRAMFILES", "PROGRAMFILES(X86)",
)  # fmt: skip


def environment_in(folder: Path, is_clean: bool) -> dict[str, str]:
    """Temporary files go to the working folder, which is removed. A clean environment has that
    for its home too, and keeps only what a toolchain needs."""
    if is_clean:
        kept = _OF_TOOLCHAINS + (_OF_WINDOWS if sys.platform == "win32" else ())
        variables = {name: os.environ[name] for name in kept if name in os.environ}
        variables["USERPROFILE" if sys.platform == "win32" else "HOME"] = str(folder)
    else:
        # The address of a model's server can hold a password too.
        variables = {
            name: value for name, value in os.environ.items() if not name.startswith("OPENAI_")
        }
    if sys.platform == "win32":
        return variables | {"TMP": ".", "TEMP": "."}
    # Under LC_ALL=C a JVM cannot even name a working folder that has Korean letters.
    locale = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"
    return variables | {"LC_ALL": locale, "TMPDIR": "."}
