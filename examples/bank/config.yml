recipe: default.v1
assistant_id: example-bank
language: en

pipeline:
  - name: WhitespaceTokenizer
  - name: CountVectorsFeaturizer
  - name: CountVectorsFeaturizer
    analyzer: char_wb
    min_ngram: 2
    max_ngram: 4
  - name: LogisticRegressionClassifier
  - name: RegexEntityExtractor
  - name: FallbackClassifier
    threshold: 0.2
    ambiguity_threshold: 0.01

policies:
  - name: AugmentedMemoizationPolicy
  - name: RulePolicy
