"""The bank's own actions. A real bank would sign the customer in, and not take a number on trust."""

from typing import Any

from rasa_sdk import Action, FormValidationAction, Tracker
from rasa_sdk.events import SlotSet
from rasa_sdk.executor import CollectingDispatcher
from rasa_sdk.types import DomainDict

# Each synthetic customer's application is a row of the `loan` example. The last has made none.
APPLICATIONS = {"100100": 1, "100200": 7, "100300": None}


class ValidateCustomerForm(FormValidationAction):
    def name(self) -> str:
        return "validate_customer_form"

    def validate_customer_number(
        self, number: str, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict
    ) -> dict[str, Any]:
        if number not in APPLICATIONS:
            dispatcher.utter_message(response="utter_unknown_customer")
        return {"customer_number": number if number in APPLICATIONS else None}


class FindApplication(Action):
    def name(self) -> str:
        return "action_find_application"

    async def run(self, dispatcher: CollectingDispatcher, tracker: Tracker, domain: DomainDict) -> list[dict[str, Any]]:
        return [SlotSet("saywhy_case", APPLICATIONS[tracker.slots["customer_number"]])]
