# The data is synthetic.
version: 1
target: outcome
subject: application
case: {income: 41000, debt: 17500, card_use: 68, late_payments: 0, inquiries_6m: 4, months_since_inquiry: 1, history_months: 75}
bands:
  of: repaid
  cuts: [0.5, 0.75]
  labels: [declined, referred, approved]
  preferred: approved
output: {label: chance of repayment}
features:
  income: {unit: $, expect: up, description: what you earn in a year before tax}
  debt: {unit: $, expect: down, description: what you owe on loans and cards}
  card_use: {label: credit card use, unit: "%", expect: down, description: the share of your card limits that you use}
  late_payments: {expect: down, change: never}
  inquiries_6m: {label: credit inquiries in the last six months, expect: down}
  months_since_inquiry:
    label: time since your last credit inquiry
    unit: months
    change: never
    special: {-7: no inquiries}
  history_months:
    label: credit history
    unit: months
    change: never
    expect: up
    special: {-9: no bureau record}
  debt_ratio: {label: debt-to-income ratio, unit: "%", formula: 100 * debt / income, expect: down}
  log_income: {formula: log(income), hidden: true}
reasons:
  R01: {inputs: [income], statement: Income too low for the credit requested}
  R02: {inputs: [debt, debt_ratio], statement: Too much debt for your income}
  R03: {inputs: [card_use], statement: Card balances too high for their limits}
  R04: {inputs: [late_payments], statement: Late payments on your credit record}
  R05: {inputs: [history_months], statement: Too little credit history}
  R06: {when: no bureau record, statement: No credit file}
  R12: {inputs: [inquiries_6m, months_since_inquiry], statement: Too many recent credit inquiries}
training: {used_data: true}
letter: {sender: Example Bank, contact: reviews@example.org, closing: "Kind regards,"}
