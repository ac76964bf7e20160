version: 1
model: model.py:decide
data: reference.csv
target: outcome
ignore: [branch]
subject: application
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
personal: true
case: {income: 38, amount: 16000, age: 45, opened: '2021-03-01', savings: 2000, history: fair, home_own: 0, home_rent: 1,
  home_family: 0}
outcomes:
  good:
    label: approved
    synonyms: [accepted]
    event: repayment
    preferred: true
    threshold: 0.6
  bad: {label: declined, noun: false}
concepts:
  means: [income, savings]
  finances: [means, amount]
audiences:
  expert:
    labels: {burden: loan-to-income ratio}
  branch staff:
    like: expert
    subject: file
    labels: {means: resources}
    features:
      history:
        label: bureau grade
        synonyms: [grade]
        description: From the bureau.
        values: {fair: B}
    outcomes:
      good:
        label: granted
        synonyms: [passed]
        event: full repayment
        noun: false
    concepts:
      means: [income, savings]
    scales:
      importance: [minor, moderate, major]
      mode: absolute
    templates: staff
scales:
  utility: [weak, ordinary, strong]
  mode: relative
training:
  used_data: false
  held_out: {accuracy: 0.8, auc: 0.85}
letter:
  sender: Example Bank
  contact: reviews@example.org
  address: [1 Example Street, Exampleton]
  signature: [Alex Example, Head of Lending]
  notice: You may complain to the ombudsman.
  automated: true
  paper: letter
  columns:
    name: [first_name, last_name]
    address: street
    reference: file_no
    decision: verdict
