version: 1
data: reference.csv
features:
  income:
    label: yearly income
    unit: $
    scale: 1000
    range: [10, 120]
    synonyms: [takings]
    reason_code: R01
    description: What you earn in a year before tax.
  amount:
    label: loan amount
    unit: $
    range: [1000, null]
    change: down
    reason_code: R02
  burden: {label: debt ratio, formula: amount / (1000 * income)}
  age: {protected: true, unit: years}
  opened:
    label: account opening date
    change: never
    range: [2012-01-01, 2024-12-31]
  savings:
    unit: $
    change: up
    range: [0, 400 * income]
    reason_code: R03
  history:
    order: [poor, fair, good]
    label: credit history
    values: {fair: middling}
    reason_code: R04
  home:
    one_hot: {own: home_own, rent: home_rent, family: home_family}
    label: housing
    change: any
    reason_code: R05
concepts:
  means: [income, savings]
  finances: [means, amount]
letter: {sender: Example Bank, contact: reviews@example.org}
model: model.py:limit
ignore: [branch, outcome]
subject: account
personal: false
neutral_cu: 0.5
output:
  label: credit limit
  synonyms: [ceiling]
  unit: $
  scale: 1000
  better: higher
  range: [0, 40]
templates: words
audiences:
  auditor: {like: analyst}
