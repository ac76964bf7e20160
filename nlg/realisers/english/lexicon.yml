# What English grammar needs to know of a word, beyond what the inflection libraries do.

# Outcomes that are done to a case, so that "was declined" can be said, and the noun for each.
decisions:
  accepted: acceptance
  admitted: admission
  approved: approval
  authorised: authorisation
  authorized: authorization
  awarded: an award
  blocked: a block
  certified: certification
  cleared: clearance
  declined: a decline
  deferred: deferral
  denied: denial
  discharged: discharge
  escalated: escalation
  flagged: a flag
  funded: funding
  granted: approval
  hired: hiring
  promoted: promotion
  referred: referral
  refused: refusal
  rejected: rejection
  selected: selection
  shortlisted: shortlisting
  turned down: refusal
undecided: [deferred, escalated, referred, waitlisted]
# Any other participle is a decision too where the case is one of these, unless the case does it itself.
decided_on: [account, appeal, applicant, application, bid, candidate, claim, grant, invoice, loan, order, payment, permit,
             proposal, referral, refund, request, submission, ticket, transaction, transfer]
arranged: [appointment, booking, contract, flight, membership, policy, reservation, shipment, subscription, trip]
done_by_the_case: [attend, buy, cancel, churn, click, convert, default, die, drop, expire, fail, graduate, lapse, leave,
                   live, lose, pass, pay, perish, quit, recover, relapse, renew, reoffend, repay, respond, return, stay,
                   subscribe, succeed, survive, win]
# A person does these, and a thing has them done to it: the customer paid, and the claim was paid.
done_to_a_thing: [buy, cancel, convert, drop, lose, pay, renew, repay, return, win]
harms: [attrition, churn, default, delinquency, dropout, failure, fraud, readmission, recidivism, relapse]

# The adjectives for a low and a high value, with their comparatives, by the last noun of the label.
sizes:
  - {low: [short, shorter], high: [long, longer],
     of: [commute, delay, distance, downtime, duration, experience, history, length, period, stay, tenure, term, time, wait]}
  - {low: [small, smaller], high: [large, larger],
     of: [amount, area, capacity, depth, deposit, diameter, displacement, loan, mass, perimeter, radius, size, space,
          volume, width]}
  - {low: [young, lower], high: [older, higher], of: [age]}
times: {low: [early, earlier], high: [late, later]}
levels: {low: [low, lower], high: [high, higher]}
dimensions: {length: long, width: wide, height: high, depth: deep, thickness: thick}

# The dictionary allows these with no article, but a case has one of them.
counted: [account, address, agreement, allergy, appointment, backup, basement, condition, contract, conviction, deposit, diagnosis,
          disability, discount, dispute, fault, fever, fracture, history, infection, injury, internship, lease, lift,
          membership, murmur, offence, pension, pet, policy, position, prescription, promotion, receipt, record,
          referral, refund, report, scholarship, stroke, subscription, view, visa, witness, X-ray]
# At the start of a flag's name these are verbs, though the dictionary has them as nouns too.
leading_verbs: [drinks, drives, holds, needs, offers, smokes, takes, uses, wants, works]
# Plurals that are a sum, and no number of things.
sums: [arrears, assets, benefits, bills, charges, costs, debts, deposits, dues, expenses, fees, funds, gains, liabilities,
       losses, payments, proceeds, profits, rates, receipts, revenues, sales, taxes, wages]
# Pluralizer takes these for plurals, or gets them wrong.
unchanging: [asbestos, bias, chaos, craft, data, lens, offspring, species]
irregular: {cache: caches, virus: viruses}

people: [applicant, borrower, candidate, child, claimant, client, customer, driver, employee, member, passenger, patient,
         person, resident, student, tenant, user]
holders: {application: applicant, claim: claimant}
ordinals: [first, second, third, fourth, fifth, sixth, seventh, eighth, ninth, tenth]
