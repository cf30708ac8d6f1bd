"""`gridsiege serve`"""

import threading
import webbrowser
from argparse import Namespace

from gridsiege.base.language import _
from gridsiege.cli import console, status
from gridsiege.web.server import serving

_WAIT_SECONDS = 0.1
"""Windows takes no Ctrl-C during a wait, so each is short."""


def run(arguments: Namespace) -> int:
    interrupted = threading.Event()
    with console.on_interrupt(interrupted.set), serving(arguments.port) as door:
        console.put(_("gridsiege is at this address. If no browser opens, paste it into one:"))
        console.put(door.address)
        console.put(_("Leave this window open while you use the page. Ctrl-C quits."))
        if not arguments.no_browser:
            # With some browsers, the call returns only when they are closed.
            threading.Thread(target=webbrowser.open, args=[door.invitation()], daemon=True).start()
        while not interrupted.wait(_WAIT_SECONDS):
            pass
    console.warn(_("gridsiege has quit."))
    return status.FINE
