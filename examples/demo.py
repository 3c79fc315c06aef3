"""Starts a server on a free loopback port, asks it for a hint, and stops it."""

import json
import os
import subprocess
import sys

FROGAI = [sys.executable, "-m", "frogai"]


def main() -> int:
    # Settings meant for a real server, such as FROGAI_HOST, are not for this one.
    environment = {key: value for key, value in os.environ.items() if not key.startswith("FROGAI_")}
    serve = [*FROGAI, "serve", "--port", "0", "--json"]
    with subprocess.Popen(
        serve, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, env=environment
    ) as server:
        try:
            assert server.stdout
            if not (announcement := server.stdout.readline()):
                sys.exit(server.communicate()[1])
            address = json.loads(announcement)["address"]
            hint = ["hint", "--example", "bullfrogs", "--server", address]
            print(f"$ frogai serve --port {address.rpartition(':')[2]} &")
            print(f"$ frogai {' '.join(hint)}\n", flush=True)
            return subprocess.run([*FROGAI, *hint], env=environment).returncode
        finally:
            server.terminate()
            server.wait()


if __name__ == "__main__":
    sys.exit(main())
