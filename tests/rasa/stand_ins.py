"""Rasa's own connectors, with nothing changed but the address that they call. It runs in Rasa's Python."""

import os
from functools import partial

from aiogram.bot.api import TELEGRAM_PRODUCTION
from rasa.core.channels import facebook, slack, telegram

PLATFORMS = os.environ["STAND_IN_URL"]


class _MessengerClient(facebook.MessengerClient):
    def __init__(self, *arguments, **options):
        super().__init__(*arguments, **options)
        self.graph_url = f"{PLATFORMS}/facebook"


facebook.MessengerClient = _MessengerClient
slack.AsyncWebClient = partial(slack.AsyncWebClient, base_url=f"{PLATFORMS}/slack/")
object.__setattr__(TELEGRAM_PRODUCTION, "base", f"{PLATFORMS}/telegram/{{token}}/{{method}}")

Facebook, Slack, Telegram = facebook.FacebookInput, slack.SlackInput, telegram.TelegramInput
