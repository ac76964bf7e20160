# General English for the shorthand that column names use.
abbreviations:
  abv: above
  acct: account
  addr: address
  amt: amount
  avg: average
  bal: balance
  bldg: building
  blt: built
  bsmt: basement
  cnt: count
  cond: condition
  config: configuration
  dept: department
  dist: distance
  edu: education
  emp: employment
  exter: exterior
  fin: finished
  flr: floor
  freq: frequency
  hist: history
  hrs: hours
  liv: living
  lug: luggage
  maint: maintenance
  matl: material
  max: maximum
  misc: miscellaneous
  mo: month
  mths: months
  num: number
  pct: percentage
  pmt: payment
  pop: population
  qty: quantity
  qu: quality
  qual: quality
  remod: remodelled
  rms: rooms
  temp: temperature
  tot: total
  txn: transaction
  unf: unfinished
  val: value
  yr: year
  yrs: years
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
