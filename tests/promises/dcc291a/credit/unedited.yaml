# Describes one model to saywhy. Remove the # before a key to use it, then run `saywhy check`.
version: 1
model: 'model.py:decide'
data: reference.csv
target: outcome
ignore:  # columns that the model doesn't get
  - branch  # as you asked
subject: application  # what a case is called

# Name the outcomes, and add `preferred: true` to the one that people hope for, if there is one.
# `threshold: 0.6` on an outcome chooses it from 60% up.
# outcomes:
#   bad: {label: bad}
#   good: {label: good}

# An input may have a label, a unit, synonyms, a range, and `change`: any, up, down or never.
features:
  # income: {label: income}
  # amount: {label: amount}
  age:
    # label: age
    # unit: years
    protected: true  # never part of advice; a letter that rests on it is held for review
  # opened: {label: opened}
  # savings: {label: savings}
  history:
    # label: history
    order: [poor, fair, good]  # least to most; advice proposes only these
  home:
    # label: home
    one_hot:  # these columns are one input
      own: home_own
      rent: home_rent
      family: home_family
  # burden: {label: burden}

# Inputs that readers think of as one thing.
# concepts:
#   my concept: [income, amount]

# A letter needs both of these.
# letter: {sender: Example Ltd, contact: reviews@example.org}
