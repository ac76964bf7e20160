# What people call common quantities, so that a profile needs no synonyms. Words match in any form.
#   named     an input is this quantity if its label, column or a synonym holds one of these; they also name it
#   unless    ... but not if that name also holds one of these
#   words     further names, sure enough to stand alone
#   hints     words that point to it only where the sentence needs an input
#   faint     hints that give way to any other input's
#   higher, lower    hints that also give a direction
#   present, absent  phrases for yes, and for no, none or zero
#   values    groups of names for one category; a group applies where the data has any of its members
#   unit      the usual unit, for a column that declares none
#   flow      true where it is so much a year or a month, although its name may not say which

# Money and credit
income:
  flow: true
  named: income, salary, wage, earnings
  unless: share, percent, percentage, ratio, rate, debt, coapplicant, co applicant
  words: earn, take home, paycheck, paycheque, take home pay, earner
  hints: make, made, pay, paid, bring in, take home, get paid, rich, poor, job paid, raise
  faint: money
  higher: pay rise, payrise, pay raise, got raise, get raise, richer, better paid, better paying, better paid job, better paying job, promotion, wealthier
  lower: pay cut, poorer
  unit: $
second income:
  flow: true
  named: coapplicant income, co applicant income, partner income, spouse income
  words: >-
    wife income, husband income, partner earn, wife earn, husband earn, spouse earn, coapplicant earn, co applicant earn,
    partner salary, wife salary, husband salary, coapplicant salary, co applicant salary, second income, partner make
  hints: partner, wife, husband, spouse
  unit: $
loan amount:
  named: loan amount, credit amount, loan size, amount requested, principal, amount borrowed, funded amount
  unless: term
  words: borrow, size of loan, amount of loan, amount of credit, amount of money, requested amount, loan value, loan sum
  hints: loan, ask for, ask, request, apply for, sum, money, lend, take out, want, need, took, take, amount
  faint: credit
  unit: $
amount:
  named: amount
  unless: term
  hints: sum, money, borrow, ask for, loan, spend, spent
  unit: $
term:
  named: duration, loan term, term, repayment period, loan length, maturity, loan period
  words: >-
    repayment time, payback period, payback time, length of loan, repayment term, time to repay, time to pay,
    loan tenure, repayment length, number of months
  hints: >-
    repay, pay back, pay it back, paid back, paid it back, pay off, pay it off, paid it off, spread, period, long, short,
    over, length, month, repayment, timeframe, schedule
  faint: loan, time
  higher: longer, extend, stretch, more time, slower, more slowly, lengthen
  lower: shorter, sooner, faster, quicker, more quickly, shorten, earlier, less time
  unit: months
credit score:
  named: credit score, fico, cibil, credit rating, bureau score
  hints: score, rating, credit, points
  unit: points
credit history:
  named: credit history, credit record, payment history, repayment history
  words: borrowing history, past credit, credit report, credit file, past repayments, repayment record, payment record, earlier loans, old loans, previous loans, past loans
  hints: history, record, track record, past, on time, paid back on time, credit score, credit rating, paid, repaid
  values:
    - delayed, late, late payment, paid late, delay, missed payment
missed payments:
  named: missed payments, late payments, delinquencies, delinq, arrears, past due, defaults
  words: miss payment, pay late, paid late, payment missed, skipped payment, missed repayment, missed bill, behind on payments
  hints: miss, late, payment, behind, skipped
  absent: paid on time, pay on time, pay bills on time, paid everything on time, pay everything on time
savings:
  named: savings
  words: saved, nest egg, money in bank, put aside, set aside, put away, rainy day fund, save up, save more
  hints: save, in bank, cash, deposit, bank balance, bank account, balance, cushion
  faint: money
  unit: $
checking:
  named: checking, current account, chequing
  words: checking account, bank balance
  hints: in bank, account, bank account, balance
  faint: money
  values:
    - overdrawn, overdraft, in red, negative balance
  unit: $
debt:
  named: debt, liabilities, dti
  words: owe, indebted
other loans:
  named: existing credits, existing loans, other loans, open loans, open accounts, number of loans, credit lines
  words: >-
    other credits, current loans, outstanding loans, loans already, other debts, existing debts,
    another loan, loans i already have, loans i already, how many loans, second loan
  hints: debt, owe
  faint: loan, credit
instalment:
  flow: true
  named: installment rate, instalment rate, monthly payment, installment
  unless: plan
  words: monthly repayment, monthly installment, instalment
  hints: payment, repayment, rate
interest:
  named: interest rate, int rate, apr
  hints: rate, interest
  unit: "%"
guarantor:
  named: guarantor, cosigner, co signer
  words: cosign, co sign, vouch, guarantee, surety
  hints: sign, backer, backing
  values:
    - guarantor, cosigner, co signer, cosign, co sign, guarantee, vouch
    - co applicant, coapplicant, joint application, apply jointly, applied jointly, apply together, co borrower
purpose:
  named: purpose, loan intent, loan reason
  words: reason for loan, reason for borrowing, why i borrow, what loan is for, what money is for, use of loan, use of money, what it is for, spend money on, use money for, need money for, want money for, want it for, need it for
  hints: loan for, money for, loan is for, loan was for, buy, spend, use, spend on
  values:
    - car, vehicle, auto, automobile
    - used car, second hand car, secondhand car, second hand
    - education, study, studies, school, university, college, tuition, course, degree, student
    - home improvement, renovation, renovate, remodel, home repairs, diy
    - furniture, sofa, couch
    - business, startup
    - debt consolidation, consolidate, consolidation, pay off debts
    - appliance, washing machine, fridge
    - holiday, vacation, travel, trip
    - medical, hospital bills, surgery
housing:
  named: housing, home ownership, residential status, owns house, owns home, homeowner
  words: living situation, accommodation, living arrangement, home situation
  hints: home, house, where i live, live, flat, apartment, move out, place
  values:
    - rent, renter, tenant, rental, rented
    - >-
      own, owner, homeowner, home owner, own home, own house, own flat, own place, own apartment, outright, bought house,
      buy house, bought home, buy home, paid off mortgage
    - mortgage, mortgaged
property:
  named: property, collateral, assets
  unless: area, type
  hints: own, security
  values:
    - real estate, house, land
price:
  named: price, cost, fare, fee, charges, premium
  words: expensive, cheap, pricey, price tag, ticket price, ticket cost, costly
  hints: pay, paid, ticket, money, bill, spend, spent, afford, cost
  higher: dearer, pricier, costlier
  lower: cheaper, discount, more cheap, more affordable, bargain
  unit: $
balance:
  named: balance
  hints: money, account, in bank
  unit: $
contract:
  named: contract, subscription
  hints: plan, deal

# People
age:
  named: age
  words: years old, year old, too old, too young, yrs old, years of age, date of birth, yo
  hints: old, young, elderly, born, child, kid, teenager, baby, senior, pensioner, youth, turn, adult, boy, girl
  higher: older
  lower: younger
  unit: years
sex:
  named: sex, gender
  values:
    - female, f, woman, women, girl, lady, ladies
    - male, m, man, men, boy, guy, gentleman, bloke
  hints: female, woman, women, male, man, men, boy or girl
marriage:
  named: marital status, married, marital, marriage
  words: relationship status
  hints: wife, husband, spouse
  present: get married, marry
  absent: single, unmarried, divorced
  values:
    - single, unmarried, never married
    - married, marry, wed
    - divorced, divorce, separated
dependants:
  named: dependents, dependants, children, kids
  words: child, kid, family size, people to support, mouths to feed
  hints: family, baby, son, daughter, support
  absent: childless
job length:
  named: >-
    years employed, employment length, emp length, employment duration, time in current job, years at current job,
    job tenure, years at company, employment years, months employed, experience, seniority
  unless: gap
  words: >-
    employment history, work history, job history, time in job, time at job, years in job, years at job, length of employment,
    work experience, time employed, years of work, years worked, job length, job stability, employment
  hints: job, work, employ, employer, company, firm, long, same job, stay, career, tenure
  higher: longer
  absent: unemployed, jobless, lost job, lose job, out of work, no job
  unit: years
career gap:
  named: employment gap, career gap, career break
  words: gap in cv, gap in resume, time off work, time out of work, time out
  hints: break, hiatus, out of work
employers:
  named: previous employers, previous companies, companies worked, number of jobs
  words: job hopping, job hopper, job changes, changed jobs, previous jobs
  hints: places, companies, jobs, firms
asking salary:
  flow: true
  named: expected salary, desired salary, salary expectation
  hints: ask for, expensive, cheap, demand, expectations
test score:
  named: test score, exam score, skill score, assessment score, gpa, grade average
  words: test result, exam, exam result, retake, resit, grades
  hints: score, mark, points
job satisfaction:
  named: satisfaction
  hints: happy, unhappy, satisfied, morale
overtime:
  named: overtime, over time
  words: extra hours, long hours, work late
absences:
  named: absences, absence, days absent
  words: missed classes, missed school, attendance, skip class
claims:
  named: claims, accidents
  hints: crash, claimed
support calls:
  named: support calls, service calls, support tickets, complaints
  hints: called, rang, phoned, helpdesk
job:
  named: job, occupation, profession, job type, employment type, employment status
  unless: years, time, tenure, length, satisfaction
  words: line of work, kind of job, type of work, kind of work, do for living
  hints: work, career, employ
  values:
    - self employed, freelance, freelancer, own boss, own business
    - management, manager, executive
    - unemployed, jobless, out of work
self-employed:
  named: self employed
  words: freelance, freelancer, own boss, own business, self employment
  hints: job, work, employ
  absent: salaried, employee
hours:
  named: hours per week, working hours, weekly hours, hours worked
  hints: work, hours, overtime, part time, full time
  unit: hours
tenure:
  named: tenure
  hints: long, customer for, been with, stay, loyal
  higher: longer
  unit: months
education:
  named: education, degree, qualification, schooling
  words: educated, education level
  hints: school, study, university, uni, college, graduate, postgrad, diploma
  values:
    - graduate, graduated, degree, university
    - not graduate, undergraduate, no degree, non graduate
    - bachelors, bachelor degree, bsc
    - masters, master degree, msc
    - doctorate, phd
    - high school
residence:
  named: residence, time at current address, years at current home, years at address
  words: time at address, same address, move house, move home, just moved, recently moved, moved recently
  hints: live, address, move, long
  higher: longer
  unit: years
nationality:
  named: foreign, nationality, citizenship, citizen
  words: foreigner, immigrant, migrant, from abroad
  hints: country, where i come from, where i am from
race:
  named: race, ethnicity
  words: ethnic, skin colour, skin color, racial
place:
  named: property area, region, location, neighborhood, neighbourhood, site, district, city, geography, postcode, zip code
  words: part of town
  hints: where i live, area, live, located, move, where, found
  values:
    - urban, city, town
    - rural, countryside, village
    - semiurban, semi urban, suburb, suburban
phone:
  named: telephone, phone
  words: landline, mobile

# Health
body mass index:
  named: bmi, body mass index
  words: overweight, obese, obesity, underweight
  hints: weight, weigh, fat, thin, kilos, diet
  higher: heavier, gain weight, put on weight
  lower: lighter, lose weight, lost weight, slimmer, thinner
blood pressure:
  named: blood pressure, bp, systolic, hypertension
glucose:
  named: glucose, blood sugar, hba1c
  hints: sugar
cholesterol:
  named: cholesterol, chol, ldl
  words: lipids, blood fats
heart rate:
  named: heart rate, pulse
  words: hr, heartbeat, bpm
smoking:
  named: smoker, smoking, smokes, cigarettes, tobacco
  words: fags, cigs, nicotine
  absent: nonsmoker
alcohol:
  named: alcohol, abv
  words: alcoholic, booze
  hints: drink, strong, strength
family history:
  named: family history
  words: genetics, genes, hereditary, runs in family
exercise:
  named: exercise, physical activity
  hints: active, sport, gym, fit
convictions:
  named: priors, convictions, prior offences, prior offenses
  words: criminal record, criminal history, previous offences, previous crimes
  hints: record, crime, arrest, offence

# Sizes
length:
  named: length
  unless: employment, emp, loan, credit, stay
  hints: long, short
  faint: size
  higher: longer, lengthen
  lower: shorter, shorten
width:
  named: width, breadth
  hints: wide, narrow, broad, thin
  faint: size
  higher: wider, broader, widen, fatter
  lower: narrower, thinner, slimmer, skinnier
depth:
  named: depth, thickness
  hints: deep, shallow, thick, thin
  faint: size
  higher: deeper, thicker
  lower: shallower, thinner
height:
  named: height
  hints: tall, short
  faint: size
  higher: taller
  lower: shorter
weight:
  named: weight, mass, wt
  unless: index
  words: heavy, heaviness
  hints: weigh, light, size, big, fat, grams, kilos
  higher: heavier, fatter
  lower: lighter, lose weight, lost weight
distance:
  named: distance, commute
  words: relocate, travel time
  hints: far, near, close, where i live, live, away, move
  higher: further, farther
  lower: closer, nearer
temperature:
  named: temperature
  hints: hot, cold, warm, heat
  higher: hotter, warmer
  lower: colder, cooler

# Vehicles and travel
power:
  named: horsepower, power, hp, bhp
  words: horse power, engine power, powerful, horses
  hints: engine, motor, strong, weak
  higher: stronger
  lower: weaker
  unit: hp
engine size:
  named: displacement, engine size, engine capacity, engine volume
  words: size of engine, cubic inches
  hints: engine, motor
  higher: bigger engine, larger engine
  lower: smaller engine
speed:
  named: top speed, speed, max speed, maximum speed
  hints: fast, slow
  higher: faster
  lower: slower
fuel use:
  named: fuel use, fuel consumption, consumption
  words: fuel economy, thirsty, fuel efficiency, economical, petrol, guzzler
  hints: fuel, gas, economy, efficient, drink, use, burn, mileage, mpg
  higher: thirstier, less efficient, less economical
  lower: more efficient, more economical, more fuel efficient
fuel economy:
  named: mpg, fuel economy, miles per gallon, fuel efficiency
  words: gas mileage, mileage, economy, efficiency
mileage:
  named: mileage, odometer, km driven, kms driven
  hints: miles, driven, clock
year made:
  named: model year, year built, year made, build year, construction year, year of manufacture
  words: year it was built, year it was made, when it was built, when it was made
  hints: year, old, new, age, built, made, vintage, from
  higher: newer, later, more recent, more modern, younger
  lower: older, earlier

# Homes
living area:
  named: living area, floor area, square footage, floor space
  words: living space, house size, size of house
  hints: size, big, small, space, square feet
  higher: extension, bigger, larger
  lower: smaller
  unit: sq ft
bedrooms:
  named: bedrooms, beds
  hints: rooms
bathrooms:
  named: bathrooms, baths
  hints: toilet
air conditioning:
  named: air conditioning, aircon
  words: ac
