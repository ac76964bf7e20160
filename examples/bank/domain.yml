version: "3.1"

intents:
  - greet
  - goodbye
  - thanks
  - affirm
  - deny
  - check_balance
  - card_declined
  - lost_card
  - transfer_money
  - open_account
  - opening_hours
  - talk_to_agent
  - loan_status
  - inform

entities:
  - customer_number: {influence_conversation: false}

slots:
  customer_number:
    type: text
    influence_conversation: false
    mappings:
      - type: from_entity
        entity: customer_number
        conditions: [{active_loop: customer_form}]
  # Declared here with its values, in place of saywhy's own declaration, so that stories can branch on it.
  saywhy_decision:
    type: categorical
    values: [approved, declined]
    mappings: [{type: custom}]

forms:
  customer_form:
    required_slots: [customer_number]

actions:
  - action_find_application
  - validate_customer_form

responses:
  utter_greet:
    - text: "Hello, this is Example Bank. How can I help?"
  utter_goodbye:
    - text: "Goodbye."
  utter_thanks:
    - text: "You're welcome."
  utter_affirm:
    - text: "Good."
  utter_deny:
    - text: "All right."
  utter_check_balance:
    - text: "Your balance is in the app, under Accounts."
  utter_card_declined:
    - text: "A card is usually declined when its limit has been reached or its PIN was wrong."
  utter_lost_card:
    - text: "Freeze your card in the app, and we will send a new one."
  utter_transfer_money:
    - text: "You can send money in the app, under Payments."
  utter_open_account:
    - text: "You can open an account in the app, under Products."
  utter_opening_hours:
    - text: "Branches are open from 9 to 5 on weekdays."
  utter_talk_to_agent:
    - text: "Our staff answer at help@example.org."
  utter_ask_customer_number:
    - text: "What is your six-digit customer number?"
  utter_unknown_customer:
    - text: "I can't find that number."
  utter_no_application:
    - text: "I can't find an application for you."
  utter_approved:
    - text: "Good news: your loan has been approved."
  utter_offer_reasons:
    - text: "I'm sorry, your loan was declined. Would you like to know why?"
      buttons:
        - {title: "Yes", payload: /affirm}
        - {title: "No", payload: /deny}
  utter_default:
    - text: "Sorry, I didn't understand that."
  utter_saywhy_no_case:
    - text: "I need to find your application first."
      buttons:
        - {title: "Find my application", payload: /loan_status}

session_config:
  session_expiration_time: 60
  carry_over_slots_to_new_session: false
