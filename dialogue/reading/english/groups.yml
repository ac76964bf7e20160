# The words of questions about many cases. They are matched as typed, not by stem.

# What is asked. Where one stretch of a sentence has words of several, the earliest entry is meant.
operations:
  interact: >-
    interact, interacts, interacting, interaction, interactions, interplay, act together, work together, combine,
    jointly, joint, synergy, synergies, each other, one another, intermingle, interrelate
  mistakes: >-
    mistake, mistakes, mistaken, mistakenly, errors, wrong, wrongly, incorrect, incorrectly, misclassify, misclassifies,
    misclassified, misclassification, misclassifications, mispredict, mispredicts, mispredicted, mispredictions,
    miscalculation, miscalculations, misjudge, misjudges, misjudged, erroneous, erroneously, inaccurately, inaccuracies,
    false positives, false negatives, blunders, faults, flaws, fail, fails, failures, mess up, slip ups, not correctly,
    an error, some error
  score: >-
    accuracy, accurate, accurately, precision, precise, recall, sensitivity, specificity, auc, roc, f1, r2, r squared,
    rmse, mae, ppv, npv, performance, perform, performs, how well, how good, error rate, mean error, average error, correctly,
    reliable, success rate, correct, how exact
  important: >-
    important, importance, matter, matters, mattered, influential, significant, significance, vital, crucial, essential,
    meaningful, relevant, critical, decisive, top features, key features, main features, top factors, key factors,
    main factors, count most, count the most
  how_to_change: >-
    need to change, have to change, needs to change, has to change, should change, must change, do to change, to flip,
    flip, flipped, counterfactual, counterfactuals, need to do, have to do, do differently, change it, change them,
    change this, change that, change the prediction, change the predictions, change their prediction,
    change their predictions, change these predictions, change this prediction, change the outcome, change the decision,
    change the result, be changed, make a change, what changes, which changes, to reverse, to overturn
  explain: >-
    why, methodology, reason, reasons, reasoning, rationale, logic, explanation, explanations, how come, justify, justification,
    how do you decide, how does it decide, how does the model decide, how do you determine, how did you determine,
    how does the model determine, how did the model determine, how did you decide
  likelihood: >-
    likely, likelihood, likelihoods, likeliness, probability, probabilities, probable, chance, chances, odds,
    how possible, possibility, how confident, how sure
  count: how many, count, the number of, total number, headcount
  statistic: >-
    average, avg, mean, median, standard deviation, variance, spread, distribution, statistics, statistic, stats,
    most common, commonest
  label: labels, ground truth, true label, true outcome, true outcomes, actual outcomes, real outcomes, the label
  predict: >-
    predictions, prediction, predict, projections, forecast, forecasts, decisions, estimate, estimates, classify, outcomes, results
  describe: describe, description, overview, summarise, summarize, summary, tell me about
  show: show, display, list, view, see, print, examples
# These words are often said in passing, so the classifier's choice of another operation stands.
often_incidental: predict, describe, show, statistic, count
metrics:
  score:
    balanced_accuracy: balanced accuracy, macro recall
    macro_f1: macro f1, f1 macro, macro averaged f1
    weighted_f1: weighted f1, f1 weighted
    macro_precision: macro precision
    average_precision: average precision, pr auc, auc pr, auprc, precision recall auc, precision recall curve
    fpr: false positive rate, false alarm rate, fpr
    fnr: false negative rate, miss rate, fnr
    precision: precision, precise, ppv, positive predictive value
    recall: recall, sensitivity, true positive rate, tpr, hit rate
    specificity: specificity, true negative rate, tnr
    npv: npv, negative predictive value
    auc: auc, roc, auroc, area under the curve, c statistic
    gini: gini
    ks: ks, kolmogorov
    f1: f1, f 1, f score, f measure
    mcc: mcc, matthews
    kappa: kappa
    brier: brier
    log_loss: log loss, logloss, cross entropy
    error_rate: error rate, misclassification rate
    r2: r2, r 2, r squared, coefficient of determination
    rmse: rmse, root mean squared error, root mean square error
    mse: mse, mean squared error, mean square error
    mape: mape, mean absolute percentage error, percentage error
    median_error: median error, median absolute error
    mae: mae, mean error, average error, mean absolute error
    accuracy: accuracy, accurate, accurately, micro f1, weighted recall
    calibration: calibration, calibrated, calibrate
    confusion: confusion matrix, confusion table, false positives, false negatives, true positives, true negatives
  predict: &rates
    rate: rate, rates
  likelihood: *rates
  statistic:
    median: median
    spread: standard deviation, variance, spread, std
    lowest: minimum, min, lowest, smallest, youngest, shortest
    highest: maximum, max, highest, largest, biggest, oldest, longest
    total: sum, total of
  important:
    least: least, weakest, unimportant, irrelevant
  mistakes:
    typical: >-
      typical, typically, usual, usually, common, commonly, often, tend, tends, frequent, frequently, pattern, patterns,
      generally, normally, mostly, kind, kinds, type, types, sort, sorts, where is, where does, regularly
# Names of scores that have an everyday sense too, and so don't show by themselves that a score is wanted.
also_everyday: precise, precision, recall, sensitivity, accurate, accurately, accuracy, ks, hit rate, calibrate
# A new thing may be asked after these.
asking_again: 'and, also, plus, then, "?", ".", ;, along, well, alongside'

members: >-
  people, persons, individuals, applicants, applications, customers, clients, patients, passengers, borrowers, defendants,
  folks, ones, those, these, everyone, everybody, anyone, anybody, rows, records, instances, samples, cases, points,
  observations, entries, subjects, candidates, population, group, subset, subgroup, cohort, segment, peoples, datapoints
# Said only of many cases.
of_many: average, avg, mean, median, typical, share, proportion, fraction, percentage of, rate, how many, how often, more often
whole_data: >-
  the data, the dataset, the data set, this data, this dataset, training data, test data, all data, all the, all of,
  your data, the table, the database, the information, across, on average, in general, globally, global, overall, everyone,
  everybody, every prediction, what mistakes, which mistakes
the_same_group: >-
  them, they, their, these, those, this group, that group, the group, this subset, that subset, the subset, this data,
  that data, this particular, this cohort, this segment, this selection, this set, such people, same people, same group
narrowing: only, just, narrow, restrict, among them, of them, of these
the_asker: >-
  i am, i was, i were, i had, i have, i got, i get, i do, i did, i be, i rent, i earn, i make, my, mine, myself, like me,
  than me, for me, to me, against me, am i, was i, he, she, him, his, her, this one, this case, here
comparing: versus, vs, compare, compared, comparison, differ, difference, against, apart

# What follows these says who is in the group.
qualifying: with, who, whom, whose, where, which, aged, having, without, among, amongst, whos, lacking
relative: who, whom, that, which, those, ones, whose, where
truly: >-
  labeled, labelled, label, labels, true, truly, actually, actual, really, real, truth, fact, marked, tagged, recorded,
  turned, categorized
judged: >-
  predicted, predicts, predict, prediction, predictions, classified, classifies, classed, model, says, said, thinks,
  decided, decision, rated, estimated, forecast, forecasts, calls, called
missing: missing, blank, empty, unrecorded, unknown

above: >-
  over, above, ">", exceeding, exceeds, exceed, exceeded, beyond, past, after, excess, upwards, surpassing, greater, more,
  higher, larger, bigger, older, longer, wider, taller, heavier, later, newer, thicker, deeper, faster, up, plus, +,
  gt, ge, geq
below: >-
  under, below, "<", beneath, within, before, less, fewer, lower, smaller, younger, shorter, narrower, lighter, earlier,
  cheaper, lesser, thinner, slower, underneath, lt, le, leq
# Words that may stand between an amount and the word that compares with it.
comparison: >-
  than, then, or, equal, equals, equivalent, to, at, least, most, of, in, is, are, not, no, =, age, aged, ages, exactly,
  about, around, and, minimum, maximum, value, level, being, was, were
# A name may stand between these and their amount: "under the age of 25".
bounding: over, above, beyond, past, exceeding, under, below, beneath, than
never_leading: and, or, to, of, in
trailing: old
round_a_bound: between, than, least, most, up, from, older, younger, those, ones, people, versus, in, only, that
at_least: least, minimum
at_most: most, maximum, up to
equalling: equal, equals, equivalent, =, exactly, at or
denying: "not, no"
lacking: "no, without"
and_more: +, plus
than: than
both: and
either: or
amid: between
high: high, large, big, huge, long, wide, heavy, tall, old, lots, higher, larger, bigger, longer
low: low, small, tiny, little, short, narrow, light, young, lower, smaller, shorter
having: had, have, has, having, with, got, some, any, who, whose
of_people: who, whom, whose
among: of, among
them: they, them, their
everyone: >-
  in the data, the dataset, the data set, everyone, everybody, all the data, these people, in general, globally,
  what mistakes, which mistakes
supposing: >-
  if, suppose, supposing, imagine, assume, assuming, pretend, hypothetically, were to, in the case that, set, setting,
  change, changed, changing, make, made, switch, switched, give, gave, had, would, could
# After these, an outcome is asked about and chooses nobody.
wondering: whether, if, likely, chance, chances, odds, likelihood, probability
decades:
  10: teens, teenagers, 10 s
  20: twenties, 20 s
  30: thirties, 30 s
  40: forties, 40 s
  50: fifties, 50 s
  60: sixties, 60 s
  70: seventies, 70 s
  80: eighties, 80 s
# A clause that begins so supposes a change, unless one of `choosing` begins another inside it.
opening: if, suppose, supposing, imagine, assume, assuming
supposed: were, had, held, became, got, was
choosing: who, whom, whose, that, which
more_or_less: more, less, higher, lower, fewer
split_by: by, per, each
# Before an input these too split a group by it, where the question is plainly about many.
loosely_split_by: across, different, between
varying: vary, varies, differ, differs, change, changes
splitting: breakdown, break, broken, breaks, split, grouped, segmented, segment, tabulate, pivot
segments: segments, segment, groups, subgroups, cohorts, populations, demographics, kinds of, types of, kind of, type of, sort of
truth_and_model: actual, actuals, real, true, observed, truth, reality, actually, really
the_models: predicted, prediction, predictions, predicts, expected, estimated, estimates, forecast, modelled, modeled
set_against: versus, vs, v, against, compare, compared, comparison, match, matches, and, with

# Rankings.
highest: top, highest, most, largest, biggest, greatest, longest, likeliest
lowest: bottom, lowest, least, smallest, shortest, fewest, unlikeliest
worst: riskiest, worst, weakest
best: safest, best, strongest, healthiest
risk: risk, risks, risky, danger, endangered, vulnerable
scoring: >-
  likely, likelihood, probability, probabilities, probable, chance, chances, odds, score, scores, scoring, scored, predicted,
  prediction, predictions, estimate, estimates, estimated, rated, ranked, ranking, rate, rates
# Where these aren't among a model's own words, they still mean its unwelcome outcome.
unwelcome: leave, leaving, cancel, cancelling, quit, lose, drop out, defect, fail, default, die
not_cases: >-
  factor, factors, reason, reasons, feature, features, input, inputs, variable, variables, driver, drivers, predictor,
  predictors, attribute, attributes, thing, things, columns, similar, alike, closest, common, typical, usual, at least,
  at most, most of, most people, weight to, strongest points, weakest points, risks in, you people, worst group, best group
choosing_cases: who, whom, which, list, show, give, find, name, identify, rank, sort, display, get, see
# An outcome before these is what is measured, and chooses nobody: "the actual churn rate".
measured: rate, rates, risk, probability, chance, share, percentage, ratio

# In "how many could we keep with a discount?", what follows the first is a goal, and the second a change.
turning: would, could, might, can
means: with, by, given, through, via, giving, offering, moving, switching, on, after, without
how_many: how many, what share, what percentage, what proportion, what fraction, what percent, what %
share_of: what share, what percentage, what proportion, what fraction, what percent, what %, share of, % of, proportion of, percentage of
turned: flip, switch, change, saved
averaging: average, avg, mean
scores: score, scores
totalling: total, sum
at_risk: at risk
worst_mistakes: >-
  biggest errors, largest errors, worst errors, biggest mistakes, worst mistakes, biggest misses, largest misses, worst misses,
  worst predictions
true_class: label, true label, actual outcome, true outcome, target
decided_class: decision, prediction, predicted class, class, outcome, result, band
capping: cap, caps, capped, capping, limit, limited, limiting
missed: we missed, we miss, it missed, it miss, model missed, model miss, false negatives
falsely_flagged: false positives, false alarms
cut_offs: threshold, cut off, cutoff
figures: >-
  median, mean, average, avg, total, sum, min, max, minimum, maximum, spread, actual, actuals, real, not, predicted, ",", rather, than
before_a_name: number, of, level, amount, their
