# Numbers in words, and units. Each kind of unit gives the size of its members in one common measure.
numbers:
  {zero: 0, nil: 0, one: 1, two: 2, three: 3, four: 4, five: 5, six: 6, seven: 7, eight: 8, nine: 9, ten: 10, eleven: 11,
   twelve: 12, thirteen: 13, fourteen: 14, fifteen: 15, sixteen: 16, seventeen: 17, eighteen: 18, nineteen: 19,
   twenty: 20, thirty: 30, forty: 40, fourty: 40, fifty: 50, sixty: 60, seventy: 70, eighty: 80, ninety: 90}
multipliers:
  {dozen: 12, hundred: 100, k: 1000, grand: 1000, thousand: 1000, lakh: 100000, lakhs: 100000, million: 1000000,
   mil: 1000000, mn: 1000000, billion: 1000000000, bn: 1000000000}
ordinals:
  {first: 1, second: 2, third: 3, fourth: 4, fifth: 5, sixth: 6, seventh: 7, eighth: 8, ninth: 9, tenth: 10}
fractions: {third: 3, thirds: 3, quarter: 4, quarters: 4, fifth: 5, tenth: 10}
periods:
  12: annual, annually, yearly, year, annum, yr, pa
  1: monthly, month, mo, pm, pcm
units:
  percent:
    1: "%, percent, per cent, pct, pc"
  money:
    1: >-
      $, €, £, ¥, ₹, dollars, dollar, bucks, usd, euros, euro, eur, gbp, quid, dm, marks, deutschmarks, deutsche marks,
      rupees, rs, inr, yen, chf, francs, kr, sek
  time:
    120: decades, decade
    12: years, year, yrs, yr, y, yo
    1: months, month, mos, mo, mths, mth, mnths
    0.229979466: weeks, week, wks, wk
    0.032854209: days, day
    0.001368925: hours, hour, hrs, hr, h
    0.0000228154: minutes, minute, mins
    0.000000380257: seconds, second, secs, sec, s
  length:
    0.001: mm, millimetres, millimeters, millimetre, millimeter
    0.01: cm, cms, centimetres, centimeters, centimetre, centimeter
    1: m, metres, meters, metre, meter
    1000: km, kilometres, kilometers, kilometre, kilometer
    0.0254: inches, inch
    0.3048: ft, feet, foot
    1609.344: miles, mile
  area:
    1: m², m2, sqm, sq m, square metres, square meters
    0.09290304: sq ft, sqft, sf, square feet, square foot
    4046.8564: acres, acre
  mass:
    0.001: mg
    1: g, grams, gram, grammes
    1000: kg, kgs, kilos, kilo, kilograms, kilogram
    453.59237: lb, lbs, pounds, pound
    1000000: tonnes, tonne, tons, ton
  volume:
    1: l, litres, liters, litre, liter
    0.001: ml, cc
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
    1: degrees, degree, °, °c
