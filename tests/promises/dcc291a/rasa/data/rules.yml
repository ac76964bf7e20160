# Written by saywhy from the intents in data/nlu.
version: '3.1'
rules:
- rule: answer about_model
  steps:
  - or:
    - intent: about_model__accuracy
    - intent: about_model__data
    - intent: about_model__fairness
    - intent: about_model__how
    - intent: about_model__identity
    - intent: about_model__inputs
    - intent: about_model__method
  - action: action_saywhy_about_model
- rule: answer cohort
  steps:
  - or:
    - intent: cohort__count
    - intent: cohort__describe
    - intent: cohort__explain
    - intent: cohort__how_to_change
    - intent: cohort__important
    - intent: cohort__interact
    - intent: cohort__label
    - intent: cohort__likelihood
    - intent: cohort__mistakes
    - intent: cohort__predict
    - intent: cohort__same
    - intent: cohort__score
    - intent: cohort__show
    - intent: cohort__statistic
  - action: action_saywhy_cohort
- rule: answer compare_features
  steps:
  - intent: compare_features
  - action: action_saywhy_compare_features
- rule: answer confidence
  steps:
  - intent: confidence
  - action: action_saywhy_confidence
- rule: answer contest
  steps:
  - intent: contest
  - action: action_saywhy_contest
- rule: answer feature
  steps:
  - or:
    - intent: feature
    - intent: feature__objection
  - action: action_saywhy_feature
- rule: answer help
  steps:
  - intent: help
  - action: action_saywhy_help
- rule: answer how_to_change
  steps:
  - intent: how_to_change
  - action: action_saywhy_how_to_change
- rule: answer letter
  steps:
  - intent: letter
  - action: action_saywhy_letter
- rule: answer more
  steps:
  - intent: more
  - action: action_saywhy_more
- rule: answer out_of_scope
  steps:
  - or:
    - intent: out_of_scope
    - intent: out_of_scope__on_topic
  - action: action_saywhy_out_of_scope
- rule: answer restyle
  steps:
  - or:
    - intent: restyle__expert
    - intent: restyle__picture
    - intent: restyle__shorter
    - intent: restyle__simpler
    - intent: restyle__technical
  - action: action_saywhy_restyle
- rule: answer set_case
  steps:
  - or:
    - intent: set_case
    - intent: set_case__pick
  - action: action_saywhy_set_case
- rule: answer similar
  steps:
  - or:
    - intent: similar
    - intent: similar__compare
  - action: action_saywhy_similar
- rule: answer social
  steps:
  - or:
    - intent: social__ack
    - intent: social__bye
    - intent: social__greet
    - intent: social__thanks
  - action: action_saywhy_social
- rule: answer tipping_point
  steps:
  - intent: tipping_point
  - action: action_saywhy_tipping_point
- rule: answer top_factors
  steps:
  - or:
    - intent: top_factors
    - intent: top_factors__against
    - intent: top_factors__for
    - intent: top_factors__least
  - action: action_saywhy_top_factors
- rule: answer undo
  steps:
  - or:
    - intent: undo
    - intent: undo__reset
  - action: action_saywhy_undo
- rule: answer value
  steps:
  - or:
    - intent: value
    - intent: value__all
    - intent: value__meaning
    - intent: value__usual
  - action: action_saywhy_value
- rule: answer verdict
  steps:
  - intent: verdict
  - action: action_saywhy_verdict
- rule: answer what_if
  steps:
  - intent: what_if
  - action: action_saywhy_what_if
- rule: answer why
  steps:
  - or:
    - intent: why
    - intent: why__process
  - action: action_saywhy_why
- rule: answer why_not
  steps:
  - intent: why_not
  - action: action_saywhy_why_not
