# General English for the shorthand that column names use.
abbreviations:
  abv: above
  acct: account
  accts: accounts
  addr: address
  amnt: amount
  amt: amount
  appt: appointment
  avg: average
  bal: balance
  bdrm: bedroom
  bdrms: bedrooms
  bldg: building
  blt: built
  bmi: BMI
  bp: blood pressure
  bsmt: basement
  chg: change
  chol: cholesterol
  cnt: count
  coapplicant: co-applicant
  cond: condition
  config: configuration
  curr: current
  cust: customer
  delinq: delinquencies
  dept: department
  desc: description
  diff: difference
  dist: distance
  dob: date of birth
  dti: debt-to-income ratio
  edu: education
  educ: education
  emp: employment
  exter: exterior
  fam: family
  fico: FICO
  fin: finished
  flr: floor
  freq: frequency
  gdp: GDP
  gpa: GPA
  grd: ground
  grp: group
  hdl: HDL
  hgt: height
  hh: household
  hist: history
  hrs: hours
  id: ID
  inq: inquiries
  intl: international
  iq: IQ
  ldl: LDL
  len: length
  liv: living
  lug: luggage
  lvl: level
  maint: maintenance
  matl: material
  max: maximum
  mgr: manager
  misc: miscellaneous
  mnth: month
  mo: month
  mos: months
  mth: month
  mths: months
  nbr: number
  num: number
  orig: original
  pct: percentage
  pmt: payment
  pmts: payments
  pop: population
  prev: previous
  prob: probability
  qty: quantity
  qu: quality
  qual: quality
  recv: received
  remod: remodelled
  revol: revolving
  rms: rooms
  svc: service
  temp: temperature
  tot: total
  txn: transaction
  txns: transactions
  unf: unfinished
  util: utilisation
  val: value
  vnr: veneer
  vol: volume
  wgt: weight
  wk: week
  wks: weeks
  wt: weight
  yr: year
  yrs: years
# Shorthand with several meanings: each is read only beside one of the words listed for it.
in_context:
  acc: {account: [open, total, balance, number, type, age, status]}
  ave: {average: [rooms, age, price, speed, income, balance, score]}
  cap: {capital: [gain, gains, loss, losses]}
  cr: {credit: [line, limit, score, card, history]}
  dist: {district: [school, code, name]}
  emp: {employee: [count, number, name]}
  exp: {experience: [years, work, job], expiry: [date]}
  gr: {ground: [above, below, floor, level, living]}
  inc: {income: [annual, monthly, household, gross, net, total]}
  int: {interest: [rate]}
  mas: {masonry: [veneer, wall]}
  min: {minimum: [balance, payment, price, amount, temperature, age, value, score]}
  pub: {public: [rec, record, records]}
  rec: {records: [pub, public, criminal]}
  temp: {temporary: [worker, job, contract, address, staff]}
# A name that is no English word is split where it starts or ends with one of these, or with an abbreviation.
common: [account, address, age, amount, area, balance, car, class, code, cost, count, country, credit, date, day,
         days, duration, fee, gain, group, height, history, hours, id, income, job, length, level, limit, loan, loss,
         month, months, name, number, of, pay, payment, per, price, purpose, rate, ratio, score, size, speed, status,
         tax, term, time, total, type, value, week, weight, width, year, years, zip]
# Words that belong to the next one, as in SubClass.
prefixes: {co: co-, multi: multi-, non: non-, pre: pre-, sub: sub}
ordinals: {1st: first, 2nd: second, 3rd: third, 4th: fourth}
units:
  cm: cm
  days: days
  eur: €
  ft: ft
  g: g
  gbp: £
  hours: hours
  hp: hp
  kg: kg
  km: km
  kmh: km/h
  kw: kW
  kwh: kWh
  lb: lb
  lbs: lb
  mg: mg
  minutes: minutes
  ml: ml
  mm: mm
  months: months
  mos: months
  mph: mph
  pct: "%"
  percent: "%"
  sf: sq ft
  sqft: sq ft
  sqm: m²
  usd: $
  weeks: weeks
  years: years
  yrs: years
  "%": "%"
values:
  med: medium
  vhigh: very high
  vgood: very good
  vlow: very low
# The age of one of these is no trait of a person.
things_with_an_age: [account, acct, animal, asset, boiler, bridge, building, business, car, card, cat, claim, company, contract,
  credit, debt, device, dog, domain, engine, equipment, file, firm, history, home, house, housing, invoice, item, lead,
  line, listing, loan, machine, order, pet, phone, pipe, policy, product, property, roof, server, subscription, ticket,
  tool, trade, tradeline, tree, truck, vehicle, veh, wine]
