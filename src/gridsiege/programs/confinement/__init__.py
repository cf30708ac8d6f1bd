"""Have the operating system keep a process to its own files. There is a module to each system."""

import sys
from collections.abc import Iterator

from gridsiege.programs.confinement.policy import Confinement


def strongest_first() -> Iterator[Confinement]:
    """What may work on this system. The self-test takes the first that does."""
    if sys.platform == "linux":
        from gridsiege.programs.confinement.linux import LinuxConfinement

        yield LinuxConfinement(("writes", "reads", "network"))
        yield LinuxConfinement(("writes", "network"))
        yield LinuxConfinement(("network",))
    elif sys.platform == "darwin":
        from gridsiege.programs.confinement.macos import Seatbelt

        yield Seatbelt(("writes", "reads", "network"))
        yield Seatbelt(("writes", "network"))
    elif sys.platform == "win32":
        from gridsiege.programs.confinement.windows import LowIntegrity

        yield LowIntegrity(("writes",))
    yield Confinement()
    yield Confinement(has_clean_environment=False)
