# Reads an action and its target, and prints "done", with what it read, if that succeeded.
import os
import signal
import socket
import sys

action, target = input(), input()
found = ""
if action == "append":
    with open(target, "a") as file:
        file.write("changed")
elif action == "create":
    open(target + ".new", "w").close()
elif action == "truncate":
    os.truncate(target, 0)
elif action == "remove":
    os.remove(target)
elif action == "chmod":
    os.chmod(target, 0o444)
elif action == "read":
    found = open(target).read()
elif action == "link":
    os.symlink(target, "link")
    found = open("link").read()
elif action == "environment":
    found = os.environ[target]
elif action == "connect":
    socket.create_connection(("127.0.0.1", int(target)))
elif action == "signal":
    os.kill(int(target), signal.SIGTERM)
elif action == "fill":
    for number in range(300):
        with open(f"file{number}", "wb") as file:
            file.write(bytes(1 << 20))
else:
    sys.exit(9)
print("done", found)
