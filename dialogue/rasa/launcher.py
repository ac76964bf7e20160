"""Run by Rasa's Python in place of the `rasa` command, so that Rasa never outlives the process that started it.

That process holds the other end of standard input, which closes however it ends, even by SIGKILL.
"""

import os
import threading


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()

    from rasa.__main__ import main

    main()
