# Written by saywhy from the intents in data/nlu.
version: '3.1'
intents:
- about_model__accuracy
- about_model__data
- about_model__fairness
- about_model__how
- about_model__identity
- about_model__inputs
- about_model__method
- cohort__count
- cohort__describe
- cohort__explain
- cohort__how_to_change
- cohort__important
- cohort__interact
- cohort__label
- cohort__likelihood
- cohort__mistakes
- cohort__predict
- cohort__same
- cohort__score
- cohort__show
- cohort__statistic
- compare_features
- confidence
- contest
- feature
- feature__objection
- help
- how_to_change
- letter
- more
- out_of_scope
- out_of_scope__on_topic
- restyle__expert
- restyle__picture
- restyle__shorter
- restyle__simpler
- restyle__technical
- set_case
- set_case__pick
- similar
- similar__compare
- social__ack
- social__bye
- social__greet
- social__thanks
- tipping_point
- top_factors
- top_factors__against
- top_factors__for
- top_factors__least
- undo
- undo__reset
- value
- value__all
- value__meaning
- value__usual
- verdict
- what_if
- why
- why__process
- why_not
actions:
- action_saywhy_about_model
- action_saywhy_cohort
- action_saywhy_compare_features
- action_saywhy_confidence
- action_saywhy_contest
- action_saywhy_feature
- action_saywhy_help
- action_saywhy_how_to_change
- action_saywhy_letter
- action_saywhy_more
- action_saywhy_out_of_scope
- action_saywhy_restyle
- action_saywhy_set_case
- action_saywhy_similar
- action_saywhy_social
- action_saywhy_tipping_point
- action_saywhy_top_factors
- action_saywhy_undo
- action_saywhy_value
- action_saywhy_verdict
- action_saywhy_what_if
- action_saywhy_why
- action_saywhy_why_not
responses:
  utter_failed:
  - text: Sorry, something went wrong on my side and I couldn't answer that. Please try again.
  utter_default:
  - text: Sorry, something went wrong on my side and I couldn't answer that. Please try again.
session_config:
  session_expiration_time: 0
  carry_over_slots_to_new_session: true
