recipe: default.v1
assistant_id: saywhy
language: en

pipeline:
  # Keep this first. Steps of your own, such as a tokenizer and an entity extractor, go after it.
  - name: components.featurizer.SaywhyFeaturizer
  - name: LogisticRegressionClassifier
    max_iter: 30  # more changes no score
    ranking_length: 0  # saywhy weighs every intent against the conversation so far
  # Keep this last. It adds the entities, and settles the intent.
  - name: components.reader.SaywhyReader
    prefix: ""
    # With true, any message such as "/restart" skips the classifier, as is usual in Rasa. Your own intents always can.
    slash_commands: false

policies:
  - name: RulePolicy
