# The words of amounts, beyond plain number words. Each kind of unit gives the size of its members in one common measure.
multipliers:
  12: dozen
  100: hundred
  1000: k, grand, thousand
  100000: lakh, lakhs, lac, lacs
  1000000: million, mil, mn
  10000000: crore, crores
  1000000000: billion, bn
money_multipliers:
  1000000: m
ordinals:
  {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10}
# These are a number before a multiplier or a unit of the counted kinds, and those above 1 anywhere.
before_a_measure:
  0.25: a quarter of a, quarter of a, a quarter, quarter
  0.5: half a, half an, a half, half
  0.75: three quarters of a, three quarters of an
  1: a, an, another
  2: a couple, a couple of, couple of
counted_kinds: time, length, mass, area, volume
not_counted: second, minute, ton, s, m, l, g, h, y
and_a_part:
  0.25: and a quarter
  0.5: and a half
factors:
  0.1: a tenth, one tenth
  0.2: a fifth, one fifth
  0.25: a quarter, one quarter, quartered
  0.333333333333: a third, one third
  0.5: half, a half, halve, halved, halves, halving
  0.666666666667: two thirds
  0.75: three quarters
  2: double, doubled, doubles, doubling, twice
  3: triple, tripled, triples, tripling, thrice, treble, trebled
  4: quadruple, quadrupled
# As in "2 years and 6 months".
adding: and
# These may part a number from its unit or its period: "5k more a year".
between: more, extra, fewer, less, additional
# As in "200 a month for a year".
lasting: for
per: a, an, per, /, each, every
periods:
  year: annual, annually, yearly, pa, per annum
  month: monthly, pm, pcm
  week: weekly, pw
  day: daily
  hour: hourly, ph
# Units that a column's name may give, as "term_months" does.
in_names: years, months, weeks, days, hours
# It is a weight, and for an input that is money it is money.
also_money: pounds
# What the code calls the spans of time that it needs.
year: year
month: month
week: week
day: day
hour: hour
units:
  percent:
    1: "%, percent, per cent, pct, pc"
  money:
    1: >-
      $, €, £, ¥, ₹, dollars, dollar, bucks, usd, euros, euro, eur, gbp, quid, dm, marks, deutschmarks, deutsche marks,
      rupees, rs, inr, yen, chf, francs, kr, sek, rand, pln, zl, reais, cad, aud, gbp
    0.01: p, pence, cents
  time:
    120: decades, decade
    12: years, year, yrs, yr, y, yo
    1: months, month, mos, mo, mths, mth, mnths
    0.459958926: fortnight, fortnights
    0.229979463: weeks, week, wks, wk
    0.032854209: days, day
    0.001368925: hours, hour, hrs, hr, h
    0.0000228154: minutes, minute, mins, min
    0.000000380257: seconds, second, secs, sec, s
  length:
    0.001: mm, millimetres, millimeters, millimetre, millimeter
    0.01: cm, cms, centimetres, centimeters, centimetre, centimeter
    1: m, metres, meters, metre, meter
    1000: km, kilometres, kilometers, kilometre, kilometer
    0.0254: inches, inch
    0.9144: yards, yard
    0.3048: ft, feet, foot
    1609.344: miles, mile
  area:
    1: m², m2, sqm, sq m, square metres, square meters
    0.09290304: sq ft, sqft, sf, square feet, square foot
    4046.8564: acres, acre
    10000: hectares, hectare
  mass:
    0.001: mg
    1: g, grams, gram, grammes
    1000: kg, kgs, kilos, kilo, kilograms, kilogram
    28.349523: oz, ounces, ounce
    453.59237: lb, lbs, pounds, pound
    6350.29318: stone, stones
    1000000: tonnes, tonne, tons, ton
  volume:
    1: l, litres, liters, litre, liter
    0.001: ml, cc
    3.785411784: gallons, gallon
    0.016387064: cubic inches, cu in
  speed:
    1: km/h, kmh, kph, kmph, km per hour
    1.609344: mph, miles per hour
  power:
    1: hp, bhp
    1.341022: kw, kilowatts
  economy:
    1: mpg, miles per gallon
  consumption:
    1: l/100 km, l/100, litres per 100 km, liters per 100 km, l per 100 km, litres per 100, liters per 100, l per 100
  points:
    1: points, point, pts
  temperature:
    1: degrees, degree, °, °c, celsius
  fahrenheit:
    1: °f, fahrenheit, degrees fahrenheit, degrees f
