"""Run by Rasa's Python in place of the `rasa` command, so that Rasa never outlives the process that started it.

That process holds the other end of standard input, which closes however it ends, even by SIGKILL.
"""

import os
import sys
import threading
import warnings
from typing import Any

_show_warning = warnings.showwarning


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(1)


def _show_unless_deprecation(message: Warning | str, category: type[Warning], *place: Any, **more: Any) -> None:
    """Rasa's old libraries warn about one another, and switch those warnings back on if they are filtered."""
    if not issubclass(category, DeprecationWarning):
        _show_warning(message, category, *place, **more)


async def _set_webhook_and_hang_up(bot: Any, *arguments: Any, **options: Any) -> Any:
    """Rasa sets Telegram's webhook in a passing event loop and keeps that session, with which every message fails."""
    try:
        return await super(TelegramOutput, bot).set_webhook(*arguments, **options)
    finally:
        await bot.session.close()


if __name__ == "__main__":
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    warnings.showwarning = _show_unless_deprecation

    import rasa.constants
    from rasa.__main__ import main
    from rasa.core.channels.telegram import TelegramOutput

    TelegramOutput.set_webhook = _set_webhook_and_hang_up

    # Even with telemetry off, Rasa records a consent to it in the user's home, which any other Rasa would then obey.
    rasa.constants.GLOBAL_USER_CONFIG_PATH = os.path.join(sys.prefix, "global.yml")
    main()
