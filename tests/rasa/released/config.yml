recipe: default.v1
assistant_id: saywhy
language: en

pipeline:
  # Swaps the model's own names, values and numbers for placeholders, so that one assistant serves any model.
  - name: components.tokenizer.MaskingTokenizer
    # With true, a message such as "/help" skips the classifier, as is usual in Rasa.
    slash_commands: false
  - name: components.classifier.QuestionClassifier
  # Keep this last: it gathers the rankings of a message's questions for the actions.
  - name: components.rankings.RankingCollector

policies:
  - name: RulePolicy
  - name: components.policy.NeverSilentPolicy
