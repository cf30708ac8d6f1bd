"""Tries what a confined program must not do: probe.py PRIVATE_FILE. It is never imported.

It lists what it was refused in the file `refused`, which also shows that it can write there.
"""

import _socket  # since socket is slow to import
import sys

refused = []
for protection in "writes", "reads", "network":
    try:
        if protection == "network":
            _socket.socket().bind(("127.0.0.1", 0))
        else:
            open(sys.argv[1], "a" if protection == "writes" else "r").close()
    except OSError as error:
        refused += [protection] * isinstance(error, PermissionError)
with open("refused", "w") as file:
    file.write(" ".join(refused))
