# The data is synthetic.
version: 1
target: outcome
subject: application
case:
  annual_income: 42000
  loan_amount: 16000
  term_months: 48
  credit_score: 665
  missed_payments: 0
  savings: 2500
  years_employed: 3
  housing: rent
  purpose: car
  has_guarantor: false
  age: 31
outcomes:
  repaid: {label: approved, event: repayment, preferred: true, threshold: 0.6}
  defaulted: {label: declined}
features:
  annual_income: {label: income, unit: $, description: what you earn in a year before tax, reason_code: R01}
  loan_amount: {unit: $, reason_code: R02}
  term_months: {label: loan term, unit: months, description: the time allowed for repaying, reason_code: R03}
  credit_score: {change: up, description: a credit bureau's rating of how you have handled credit, reason_code: R04}
  missed_payments: {change: never, description: payments missed in the last two years, reason_code: R05}
  savings: {unit: $, reason_code: R06}
  years_employed: {label: time in current job, unit: years, change: up, range: [0, age - 18], reason_code: R07}
  housing:
    values: {rent: renting, mortgage: paying a mortgage, own: owning outright}
    change: never
    reason_code: R08
  purpose: {label: loan purpose, change: never, reason_code: R09}
  has_guarantor:
    label: guarantor
    description: someone who agrees to repay if you can't
    reason_code: R10
  age: {protected: true}
concepts:
  loan request: [loan_amount, term_months, purpose]
  finances: [annual_income, savings, housing]
  credit record: [credit_score, missed_payments]
training: {used_data: true}
letter: {sender: Example Bank, contact: reviews@example.org}
# The Spanish is model-written.
translations:
  es:
    subject: solicitud
    outcomes:
      repaid: {label: aprobada, event: devolución}
      defaulted: {label: denegada}
    labels:
      annual_income: ingresos
      loan_amount: importe del préstamo
      term_months: plazo del préstamo
      credit_score: puntuación crediticia
      missed_payments: impagos
      savings: ahorros
      years_employed: antigüedad en el empleo
      age: edad
      loan request: préstamo solicitado
      finances: situación económica
      credit record: historial crediticio
    features:
      housing:
        label: vivienda
        values: {rent: de alquiler, mortgage: con hipoteca, own: en propiedad}
        phrases: {rent: vivir de alquiler, mortgage: pagar una hipoteca, own: tener la vivienda pagada}
      purpose:
        label: finalidad del préstamo
        values:
          car: coche
          home improvement: reforma
          education: estudios
          debt consolidation: reunificación de deudas
          business: negocio
      has_guarantor:
        label: avalista
        phrases: {true: tener avalista, false: no tener avalista}
