# General English for the shorthand that column names use.
abbreviations: {
  abv: above, acct: account, accts: accounts, acq: acquisition, addr: address, admin: administrative,
  agg: aggregate, alloc: allocation, amnt: amount, amt: amount, approx: approximate, appt: appointment,
  appts: appointments, attr: attribute, avail: available, avg: average, bal: balance, batt: battery, bday: birthday,
  bdrm: bedroom, bdrms: bedrooms, biz: business, bkg: booking, bldg: building, blt: built, bp: blood pressure,
  bsmt: basement, calc: calculated, canc: cancellation, cert: certificate, certs: certificates, chan: channel,
  chg: change, chol: cholesterol, clm: claim, clms: claims, cmd: command, cnt: count, coapplicant: co-applicant,
  coeff: coefficient, conc: concentration, cond: condition, config: configuration, consec: consecutive,
  ctry: country, curr: current, cust: customer, delinq: delinquencies, deliv: delivery, dept: department,
  desc: description, dest: destination, diag: diagnosis, diam: diameter, diff: difference, dist: distance,
  dly: daily, dob: date of birth, doc: document, docs: documents, dsc: discount, dti: debt-to-income ratio,
  dur: duration, dx: diagnosis, edu: education, educ: education, eff: efficiency, elec: electricity,
  elev: elevation, emp: employment, empl: employment, engr: engineer, env: environment, equip: equipment,
  err: error, errs: errors, est: estimated, estab: establishment,
  eval: evaluation, exter: exterior, fam: family, fert: fertiliser,
  fin: finished, flg: flag, flr: floor, freq: frequency, gov: government, govt: government, grd: ground, grp: group,
  hgt: height, hh: household, hist: history, hosp: hospital, hrs: hours, hum: humidity, hx: history, img: image,
  imgs: images, inq: inquiries, insp: inspection, insps: inspections, insul: insulation,
  intl: international, irrig: irrigation,
  lang: language, len: length, lic: licence, liv: living, loc: location, lube: lubricant, lug: luggage, lvl: level,
  maint: maintenance, matl: material, max: maximum, meds: medications, mfg: manufacturing, mfr: manufacturer,
  mgmt: management, mgr: manager, mins: minutes, misc: miscellaneous, mkt: market, mktg: marketing, mnth: month,
  mnths: months, mo: month, mos: months, msg: message, msgs: messages, mth: month, mthly: monthly, mths: months,
  nbhd: neighbourhood, nbr: number, num: number, occ: occupation, ops: operations, orig: original, pax: passengers,
  pct: percentage, ph: pH,
  perf: performance, pkg: package, pkgs: packages, pmt: payment, pmts: payments, pop: population,
  precip: precipitation, pref: preferred, prem: premium, prev: previous, prio: priority, prob: probability,
  proc: procedure, promo: promotion, pts: points, purch: purchase, pwd: password, pwr: power, qtr: quarter,
  qty: quantity, qu: quality, qual: quality, rcvd: received, recv: received, remod: remodelled, reqs: requests,
  revol: revolving, rtg: rating, sal: salary, sched: scheduled, secs: seconds, sess: session, sev: severity,
  spd: speed, sqft: square feet, src: source, stmt: statement, subscr: subscription, svc: service, svcs: services,
  temp: temperature, tix: tickets, tkt: ticket, tkts: tickets, tot: total, trx: transaction, txn: transaction,
  txns: transactions, unf: unfinished, usr: user, util: utilisation, val: value, veh: vehicle, ver: version,
  verif: verification, vib: vibration, vnr: veneer, vol: volume, wgt: weight, wk: week, wkday: weekday,
  wkly: weekly, wknd: weekend, wks: weeks, wt: weight, xray: X-ray, yr: year, yrly: yearly, yrs: years}
# These are written in capitals.
acronyms: [
  API, APR, ARR, BMI, CPU, CSAT, CV, ECG, ER, GDP, GPA, GPS, GPU, HDL, ICU, ID, IP, IQ, KYC, LDL, LTV, MFA, MRI,
  MRR, NPS, OEM, PCB, PT, QA, RMS, ROI, SKU, SLA, SMS, TV, UK, URL, UV, VAT, VIP, VPN, FICO]
# Shorthand with several meanings: each is read only beside one of the words listed for it.
in_context:
  acc: {account: [open, total, balance, number, type, age, status]}
  ave: {average: [rooms, age, price, speed, income, balance, score]}
  cap: {capital: [gain, gains, loss, losses]}
  cr: {credit: [line, limit, score, card, history]}
  dist: {district: [school, code, name]}
  emp: {employee: [count, number, name]}
  exp: {expected: [salary, pay, value, loss, revenue, cost], experience: [years, months, work, job], expiry: [date]}
  gr: {ground: [above, below, floor, level, living]}
  inc: {income: [annual, monthly, household, gross, net, total]}
  int: {interest: [rate]}
  mas: {masonry: [veneer, wall]}
  min: {minimum: [balance, payment, price, amount, temperature, age, value, score]}
  pub: {public: [rec, record, records]}
  rec: {records: [pub, public, criminal], recommendation: [letter, letters]}
  hs: {high school: [GPA, diploma, grade, rank, graduate]}
  gen: {generation: [first, second, third]}
  ap: {AP: [courses, classes, exams]}
  rms: {rooms: [total, number, average, above, ave]}
  sat: {satisfaction: [score, customer, job, rating, level], SAT: [total, math, verbal, reading]}
  sys: {systolic: [blood pressure, pressure]}
  dia: {diastolic: [blood pressure, pressure]}
  dep: {departure: [time, delay, hour, date, airport]}
  arr: {arrival: [time, delay, hour, date, airport]}
  req: {requested: [amount, days, limit]}
  resp: {response: [time], respiratory: [rate]}
  rev: {revenue: [annual, monthly, total, gross, net]}
  temp: {temporary: [worker, job, contract, address, staff]}
# A name that is no English word is split where it starts or ends with one of these, or with an abbreviation.
common: [account, address, age, amount, area, balance, car, class, code, cost, count, country, credit, date, day,
         days, duration, fee, gain, group, height, history, hours, id, income, job, length, level, limit, loan, loss,
         month, months, name, number, of, pay, payment, per, price, purpose, rate, ratio, score, size, speed, status,
         tax, term, time, total, type, value, week, weight, width, year, years, zip]
# Words that belong to the next one, as in SubClass.
prefixes: {co: co-, multi: multi-, non: non-, pre: pre-, sub: sub}
# Single words that a name's capitals or separators may part.
joined: [checkout, downtime, overdraft, overdue, overtime, turnover, uptime]
ordinals: {1st: first, 2nd: second, 3rd: third, 4th: fourth}
units: {
  "%": "%", aud: A$, bpm: bpm, cad: C$, cc: cc, chf: CHF, cm: cm, days: days, db: dB, degc: °C, degf: °F, eur: €,
  ft: ft, g: g, g dl: g/dL, gb: GB, gbp: £, ha: hectares, hours: hours, hp: hp, hrs: hours, inr: ₹, jpy: ¥,
  kcal: kcal, kg: kg, kg ha: kg/ha, kg m 2: kg/m², km: km, km h: km/h, kmh: km/h, kpa: kPa, kph: km/h, kw: kW,
  kwh: kWh, lb: lb, lbs: lb, liters: liters, litres: litres, masl: m, m 2: m², m 3: m³, m s: m/s, mb: MB, mbps: Mbps, mg: mg,
  mg dl: mg/dL, mg l: mg/L, mi: miles, mins: minutes, minutes: minutes, ml: ml, mm: mm, mm hg: mmHg, mm s: mm/s,
  mmhg: mmHg, mmol l: mmol/L, months: months, mos: months, mph: mph, ms: ms, mths: months, mw: MW, pct: "%",
  percent: "%", ppb: ppb, ppm: ppm, psi: psi, rpm: rpm, seconds: seconds, secs: seconds, sf: sq ft, sq ft: sq ft,
  sq m: m², sqft: sq ft, sqm: m², t ha: t/ha, usd: $, weeks: weeks, wks: weeks, years: years, yrs: years}
# A last word that is a unit only after one of the words listed for it.
units_in_context:
  c: {°C: [temp, temperature]}
  f: {°F: [temp, temperature]}
  m: {m: [altitude, depth, dist, distance, elev, elevation, height, length, width], months: [age, tenure, term]}
  min: {minutes: [delay, downtime, dur, duration, length, time, wait]}
  hr: {hours: [delay, downtime, dur, duration, length, time, wait]}
  sec: {seconds: [delay, dur, duration, length, time, wait]}
  mo: {months: [age, dur, duration, length, period, tenure, term]}
  yr: {years: [age, dur, duration, length, period, tenure, term]}
  ms: {m/s: [gust, speed, velocity, wind]}
  bar: {bar: [pressure]}
  v: {V: [voltage]}
  l: {litres: [capacity, size, vol, volume]}
  miles: {miles: [commute, dist, distance, range]}
# After one of these, a unit of time is the input's unit. After any other word it is what is counted: "sick days".
spans_of_time: [age, commute, delay, downtime, dur, duration, gap, lag, latency, length, notice, period, runtime, stay,
  tenure, term, time, uptime, wait]
# As in `logins_30d`.
windows: {h: hour, hr: hour, hrs: hour, d: day, w: week, wk: week, wks: week, m: month, mo: month, mos: month, mth: month,
  mths: month, y: year, yr: year, yrs: year}
# A last word that only says that the column is a yes or a no.
marks_of_a_flag: [bool, flag, flg, ind, indicator, yn]
values:
  dev: development
  med: medium
  prod: production
  std: standard
  vhigh: very high
  vgood: very good
  vlow: very low
# The age of one of these is no trait of a person.
things_with_an_age: [account, acct, animal, asset, boiler, bridge, building, business, car, card, cat, claim, company, contract,
  credit, debt, device, dog, domain, engine, equipment, file, firm, history, home, house, housing, invoice, item, lead,
  line, listing, loan, machine, order, pet, phone, pipe, policy, product, property, roof, server, subscription, ticket,
  tool, trade, tradeline, tree, truck, vehicle, veh, wine, aircraft, appliance, battery, boat, cable, component,
  container, crop, dwelling, fleet, meter, motor, part, plant, pump, sensor, ship, shop, store, stock, system, tank,
  trailer, transformer, turbine, tyre, tire, unit, vessel]
