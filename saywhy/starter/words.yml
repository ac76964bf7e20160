# Categories that run from least to most. A column's values must all come from one scale.
scales:
  - [none, very low, vlow, low, moderate, med, medium, mid, middle, average, normal, high, very high, vhigh]
  - [tiny, very small, small, med, medium, big, large, very large, extra large, huge]
  - [xs, s, m, l, xl, xxl]
  - [very poor, very bad, poor, bad, fair, average, typical, good, very good, excellent]
  - [none, mild, moderate, severe, critical]
  - [never, rarely, seldom, occasionally, sometimes, often, frequently, usually, always]
  - [strongly disagree, disagree, neutral, agree, strongly agree]
  - [very dissatisfied, dissatisfied, neutral, satisfied, very satisfied]
  - [none, little, moderate, quite rich, rich]
  - [short, medium, long]
  - [bronze, silver, gold, platinum]
  - [none, primary, secondary, high school, college, associate, bachelor, bachelors, tertiary, master, masters, phd, doctorate]
# Values that may stand beside a scale without a place on it.
unordered: [unknown, other, missing, unspecified, not stated]
# The last word of a column whose numbers are names rather than amounts.
coded: [origin, type, class, subclass, code, category, region, zone, status, kind, group, segment, country, state,
        id, channel, department, race, ethnicity, religion, sex, gender, occupation, colour, color, species, label,
        digit, cluster, zip, postcode]
# Columns whose 0 and 1 are codes too.
never_yes_or_no: [sex, gender, type, category, class, group, status, marital status]
# Pairs of letters that stand for words, some only `in` a column with one of these names.
letters:
  - mean: {"y": "yes", "n": "no"}
  - mean: {m: male, f: female}
    in: [sex, gender]
# What a case is called: the words that name it in a file's name or an id's, and then the columns that such cases have.
# A thing that a case may merely own, such as a car or its housing, is not among the second.
subjects:
  application: [[loan, loans, applicant, application, applications, mortgage],
                [loan, applicant, application, mortgage, guarantor, debtors]]
  claim: [[claim, claims], [claim]]
  patient: [[patient, patients], [patient, diagnosis]]
  passenger: [[passenger, passengers], [passenger]]
  customer: [[customer, customers, churn], [customer, churn]]
  employee: [[employee, employees, attrition], [employee, attrition]]
  student: [[student, students], [student]]
  transaction: [[transaction, transactions, creditcard, fraud], [transaction]]
  house: [[house, houses, housing], [bedroom, bedrooms, bathrooms, basement, bsmt, garage, roof]]
  car: [[car, cars, mpg], [mpg, horsepower, cylinders, mileage]]
  flower: [[flower, flowers], [petal]]
  wine: [[wine, wines, winequality], [wine]]
  penguin: [[penguin, penguins], [flipper]]
