version: "3.1"
stories:
  - story: find the application
    steps:
      - intent: loan_status
      - action: customer_form
      - active_loop: customer_form
      - active_loop: null
      - action: action_find_application
      - action: action_saywhy_open
      - checkpoint: decided

  - story: approved
    steps:
      - checkpoint: decided
      - slot_was_set: [{saywhy_decision: approved}]
      - action: utter_approved

  - story: declined
    steps:
      - checkpoint: decided
      - slot_was_set: [{saywhy_decision: declined}]
      - action: utter_offer_reasons
      - checkpoint: offered

  - story: no application was found
    steps:
      - checkpoint: decided
      - action: utter_no_application

  - story: wants the reasons
    steps:
      - checkpoint: offered
      - intent: affirm
      - action: action_saywhy_why

  - story: doesn't want the reasons
    steps:
      - checkpoint: offered
      - intent: deny
      - action: utter_deny
