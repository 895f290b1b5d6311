"""Walks to a named thing through `diorama sim`: python3 walk_to.py WORLD "the chest" """

import json
import subprocess
import sys
from typing import Any


def main(world: str, words: str) -> str | None:
    pipe = subprocess.PIPE
    with subprocess.Popen(["diorama", "sim", world], stdin=pipe, stdout=pipe, text=True) as sim:

        def ask(do: str, **members: Any) -> Any:
            assert sim.stdin and sim.stdout
            print(json.dumps({"do": do, **members}), file=sim.stdin, flush=True)
            answer = json.loads(sim.stdout.readline() or '{"error": "the world did not load"}')
            return answer if answer.get("ok") else sys.exit(answer["error"])

        thing = ask("find", words=words)["thing"]
        if thing is None:
            return f"nothing is called {words}"
        ask("goTo", thing=thing["id"])
        while True:
            for event in ask("step", seconds=0.5)["events"]:
                if event["kind"] == "arrived":
                    print("at", ask("player")["position"], "beside", thing["label"])
                    return None if event["reached"] else "the way is blocked"


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) == 3 else __doc__)
