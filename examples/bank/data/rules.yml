version: "3.1"
rules:
  - rule: greet
    steps: [{intent: greet}, {action: utter_greet}]
  - rule: goodbye
    steps: [{intent: goodbye}, {action: utter_goodbye}]
  - rule: thanks
    steps: [{intent: thanks}, {action: utter_thanks}]
  - rule: check balance
    steps: [{intent: check_balance}, {action: utter_check_balance}]
  - rule: card declined
    steps: [{intent: card_declined}, {action: utter_card_declined}]
  - rule: lost card
    steps: [{intent: lost_card}, {action: utter_lost_card}]
  - rule: transfer money
    steps: [{intent: transfer_money}, {action: utter_transfer_money}]
  - rule: open account
    steps: [{intent: open_account}, {action: utter_open_account}]
  - rule: opening hours
    steps: [{intent: opening_hours}, {action: utter_opening_hours}]
  - rule: talk to agent
    steps: [{intent: talk_to_agent}, {action: utter_talk_to_agent}]
  - rule: not understood
    steps: [{intent: nlu_fallback}, {action: utter_default}]
