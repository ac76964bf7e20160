# The small words that say what is being done with a name or an amount. They are matched as typed, not by stem.

# Shorthand, and slips that are too short for the speller or are words themselves.
spelled_out:
  are: r
  about: abt, bout
  and: "&, nd, adn"
  because: coz, cos, cuz, bc, becoz, bcoz, bcs
  can not: can't, cannot, cant
  could not: couldnt
  did not: didnt
  do not: dont
  does not: doesnt
  had not: hadnt
  has not: hasnt
  have: hav, hv
  have not: havent
  how: hw, hoe
  how is: hows
  i am: im
  i have: ive
  is not: isnt, ain't, aint
  are not: arent
  it is: it's
  let us: let's, lets
  people: ppl
  please: pls, plz
  should: shud, shld
  should not: shouldnt
  through: thru
  thanks: thx, thanx, thnx, tnx, ty
  that is: thats
  the: teh, hte, th
  there is: theres
  versus: vs
  want to: wanna
  going to: gonna
  was: wuz, waz
  was not: wasnt
  were not: werent
  what: wat, wht, wot, wut, waht, whta
  what is: whats, wats
  when: wen
  which: wich, whcih
  why: wy, whi, wyh, whyy
  will not: won't, wont
  without: w/o
  would: wud, wld
  would not: wouldnt
  could: cud, cld
  you: u
  you are: youre
  your: ur
endings: {"n't": not, "'m": am, "'re": are, "'ve": have, "'ll": will, "'d": would}
take_is: what, that, how, there, he, she, who, where, why, here, when
# Their stems would be taken for a name: "depends" is not about dependents.
unstemmed: >-
  depend, depends, depended, depending, original, originally, positive, positives, positively, important, importance,
  general, generally, personally, currently, weighted, weighting, weighed, useful, used, user, meaning, means, likely,
  powerful, interesting, interested, accountable, accounted, counted, counts, classed, classified, relative, really,
  exactly, actually, stated, statement, departed, reasonable, informed, rated, termed, sized, news, typical,
  typically, factor, factors, considered, generous, assess, assessed, presently, processed, universe, experiment,
  apart, ages, personality, nations, banked

# Skipped inside a name: "length of the petal".
determiners: the, a, an, my, his, her, their, its, your, our, me, him, them, us, this, that
links: of, in, at, for, on, with, to, as, per, by, is, has, have
function_words: >-
  i, you, he, she, it, we, they, am, are, was, were, be, been, being, do, does, did, had, having, will, would, could,
  can, should, may, might, must, what, why, how, which, who, when, where, if, and, or, but, not, no, yes, so, than, then,
  there, these, those, from, about, up, down, out, off, over, under, above, below, more, less, most, least, very, any,
  all, some, one, much, many, just, only, also, too, now, here, else, again, instead, please, ok, okay, get, got, same,
  without, between, into, since, before, after, greater, equal, both, each, such, like, y, n
# Too common in questions to stand for a name of which they are only a part, or for a value with no input beside it.
common: >-
  other, others, another, number, time, current, good, bad, high, low, medium, average, mean, worst, best, error, type,
  status, score, result, class, year, month, day, week, hour, total, overall, level, value, point, rate, share, size,
  new, old, full, half, first, second, third, last, past, none, unknown, missing, normal, typical, fair, poor, small,
  big, large, long, short, own, free, real, something, known, far, reason, loan, credit, bank, account, applicant,
  application, customer, patient, person, people, user, model, data, feature, factor, input, change, use, used, top,
  main, part, detail, request, record, plan, live, work, pay, paid, money, existing, count, name, id, index, group,
  positive, negative, true, false, open, close, condition, kind, sort, line, case, risk, way, end, start, add,
  left, right, back, make, check, help, thing, information, info, date, cost, state, standard, basic, simple, regular,
  different, chance, probability, decision, prediction, outcome, effect, impact, support, service, per, max, min,
  maximum, minimum, percent, percentage, amount, fixed, fully, great, excellent, family, home, car, house, look,
  important, list, show, order, limit, range, letter, review, response, answer, question, situation, problem, issue
# Everyday phrases that hold a word which might otherwise be taken for a name.
idioms: >-
  in terms of, simple terms, plain terms, layman terms, technical terms, simpler terms, everyday terms, real person,
  make sense, makes sense, it work, model work, system work, does work, work out, worked out, most weight, more weight,
  less weight, least weight, any weight, carry weight, carries weight, by weight, given weight, save file,
  into account, account for, on purpose, on board, weigh heaviest, single most, single biggest, single factor,
  single thing, single change, single reason, single input, single feature, no longer, in depth, more depth, weigh more,
  weigh most, weigh in, weigh against, weighs more, weighs most, weigh heavily, phone number, sample size, hold on,
  test set, test data, carry much weight, carries much weight, much weight does, much weight did, much weight was,
  much weight is, error rate, margin of error, success rate, approval rate, long story, too long did, own words, predictive power

# What else a case is called.
subjects:
  - house, home, property, listing, dwelling
  - car, vehicle
  - flower, plant, specimen
  - wine, bottle
  - penguin, bird
  - employee, worker
  - student, pupil
# These are idioms only where they open the message.
compliments: good job, great job, nice job, good work, great work, nice work
# Hints that point to an input only beside an amount, as in "I need 5,000".
idle: need, needs, needed, want, wants, wanted, wanting, take, takes, took, taking, over, from, ask, asking, raise, place

negations: not, no, never, without, none, zero, non, neither, nor, nobody, nothing
removals: >-
  remove, removed, removing, lose, lost, losing, rid, stop, stopped, stopping, quit, quitting, cancel, cancelled,
  canceled, clear, cleared, clearing, close, closed, closing, sold, sell, selling, off, gave, packed, ditch, ditched, drop,
  dropped, dropping, eliminate, eliminated, gone, away, lacked
higher: >-
  more, higher, bigger, larger, greater, increase, increased, increases, increasing, raise, raised, raises, raising, up,
  upwards, rise, rises, rose, risen, grow, grows, grew, grown, boost, boosted, boosting, add, added, adding, extra,
  additional, another, plus, +, gain, gained, bump, bumped, extend, extended, extending, stretch, stretched, longer,
  wider, taller, heavier, older, deeper, thicker, broader, faster, stronger, later, newer, lengthen, lengthened, widen,
  widened, enlarge, enlarged, upped, upping, climbed, higer
lower: >-
  less, fewer, lower, lowered, lowering, lowers, smaller, lesser, decrease, decreased, decreases, decreasing, reduce,
  reduced, reduces, reducing, reduction, down, downwards, drop, dropped, drops, dropping, fall, falls, fell, fallen, cut,
  cuts, cutting, shrink, shrank, shrunk, minus, "-", off, subtract, lose, lost, losing, shorter, narrower, lighter,
  younger, thinner, shallower, slower, weaker, earlier, cheaper, shorten, shortened, shortening, trim, trimmed, shave,
  shaved, knock, knocked, shed, slimmer
better: better, improve, improved, improves, improving, upgrade, upgraded, nicer, healthier
worse: worse, worsen, worsened, poorer, downgrade, downgraded
high: high, large, big, huge, long, wide, heavy, tall, old, maximum, max, highest, largest, biggest, longest, lots
low: low, small, tiny, little, short, narrow, light, young, minimum, min, lowest, smallest, shortest
slight: bit, little, slightly, somewhat, tad, touch, marginally, slight, nudge, fraction, few, smidge
large: much, lot, lots, far, way, significantly, considerably, substantially, massively, hugely, drastically, loads, very
factors:
  2: double, doubled, doubles, doubling, twice
  3: triple, tripled, triples, tripling, thrice, treble, trebled
  4: quadruple, quadrupled
  0.5: half, halve, halved, halves, halving
above: over, above, ">", exceeding, beyond, past, exceed, exceeds, exceeded, least
below: under, below, "<", beneath, within, most
breaks: >-
  and, but, or, also, while, whereas, though, although, because, if, when, "?", ".", "!", ;, /, |
keeping: >-
  without, not, no, never, except, keep, keeping, kept, same, apart, aside, besides, other, fixed, leave, leaving, stuck,
  impossible, refuse, excluding, exclude, unchanged, stay, stays, remain, remains, untouched, ignore, ignoring, unable,
  but, nor, neither, hold, holding, constant, limits, rule, need, still, table, negotiable, barring, bar, cannot, rather,
  alone, nobody
setting_aside: apart from, aside from, other than, besides, except, except for, leaving, ignoring, excluding, forget
listing: 'and, or, /, versus, than, plus, nor, between, with, over, to, against, well, both, also, ?, ;'
as_well: also, too, well, additionally, plus, top, addition, together, combined, both, keep, keeping, still, further
pronouns: it, that, this, they, them, those, these, its
# What may stand around a name or an amount in a follow-up such as "ok and what about 40 then?".
follow_up: >-
  and, or, what, how, about, try, then, instead, now, ok, okay, so, the, a, an, my, his, her, its, their, with, for, at,
  maybe, say, please, same, also, too, "?", ".", "!", of, hmm, well, even, just, only, to, again, as, fine, alright,
  make, it
question_words: >-
  what, why, how, which, who, when, where, is, are, am, was, were, do, does, did, can, could, would, will, should,
  tell, show, explain, give, list, compare, write, put, whether
agreeing: "yes, yeah, yep, yup, y, sure, correct, right, exactly, ok, okay, indeed, please"
rows: >-
  row, case, record, id, number, no, "#", applicant, application, customer, patient, passenger, person, instance, sample,
  index, client, entry, item, example, observation, point, individual, candidate, file
naming: 'number, no, #, id, ., :, =, with, of, is, the, an, a, equal, to, numbered'
everything: all, every, everything, each, full, complete, whole, entire
just_one: >-
  single, one, main reason, main factor, main thing, biggest, most important, top reason, top factor, key factor,
  deciding factor, decisive factor, main problem, main issue, strongest
several: factors, reasons, features, things, inputs, variables, ones, problems, issues, drivers, attributes, measurements
being: am, is, are, was, were, be, been, being, turned, turn, became
having: had, have, has, having, with, got, get, some, any, install, installed, fit, fitted, buy, bought, obtain
persons: >-
  i, he, she, they, me, him, her, who, people, those, anyone, everyone, someone, somebody, anybody, everybody, person,
  persons, individuals, individual, applicant, applicants, customers, patients, passengers, ones, folks, them, borrowers
joining: 'and, or, but, to, than, between, at, -, through, equal, not, no, up, from, that, the, yet'
stepping: by, another, extra, additional, add, added, adding, +, plus, minus, subtract
multiplied: as, more, higher, bigger, larger, longer, wider, greater, the, my, what, that, its, his, her
replacing: instead of, rather than, place of, opposed to, and not, but not, no longer
roughly: about, around, roughly, approximately, say, maybe, just, some, nearly, almost, exactly, further
avoiding: avoid, avoided, avoiding, prevent, prevented, escape, stop, rule, ruled, rules, out
classing: class, label, not, get, be, become, as, category, grade, predict, predicted, than, a, outcome, result, being
aiming: >-
  get, reach, hit, above, over, under, below, least, most, than, score, achieve, target, goal, past, exceed, do, make,
  beat, break, for, not
pointing: one, the second, the third, the first, the other, the last, the latter
picking: >-
  first, second, third, fourth, last, one, former, latter, number, option, i, mean, meant, 1st, 2nd, 3rd, 4th, that
refusing: change, changing, do that, possible, option, afford, get that, control
limiting: only, just, by, through, using, via, solely
# The terms of the method, by topic.
terms:
  ci: ci, contextual importance, importance
  cu: cu, contextual utility, utility
  influence: influence
  cmin: cmin, cmax
  neutral: neutral
  threshold: threshold, cutoff, cut off
  probability: probability, percentage
  concept: concept, concepts

# Words that the classifier may take for one another.
alike:
  matter: >-
    matter, matters, mattered, important, importance, influence, influential, influenced, influences, impact, impacts,
    impacted, affect, affects, affected, affecting, effect, effects, relevant, relevance, significant, significance, role,
    count, counts, counted, weigh, weighs, weighed, weight, contribute, contributed, contributes, contribution, bearing,
    crucial, decisive, critical, essential, impactful, influencing, contributing, considered, consider
  factor: >-
    factor, factors, feature, features, input, inputs, variable, variables, attribute, attributes, criteria, criterion,
    parameter, parameters, predictor, predictors, driver, drivers, aspect, aspects, characteristics, characteristic,
    measurement, measurements, fields, columns, traits, properties, elements, specs
  result: >-
    result, results, decision, decisions, outcome, verdict, prediction, predictions, answer, estimate, forecast,
    classification, valuation, rating, score, assessment, conclusion, output, diagnosis
  main: main, top, key, biggest, major, primary, principal, chief, strongest, leading, dominant, most
  hurt: >-
    hurt, hurts, hurting, against, negative, negatives, negatively, weakness, weaknesses, harm, harmed, damaged, dragged,
    dragging, drags, drawbacks, downsides, cons, unfavourable, unfavorable, worst
  help: >-
    helped, helping, helps, favour, favor, favourable, favorable, positive, positives, positively, strengths, strength,
    pros, advantages, supports, supported
  change: change, changed, changes, changing, alter, altered, modify, adjust, flip, flips, switch, tweak, reverse, swap
  suppose: if, suppose, supposing, imagine, assume, assuming, pretend, hypothetically
  sure: sure, certain, confident, confidence, certainty, uncertain, uncertainty
  chance: chance, chances, probability, probabilities, likelihood, odds, likely, probable
  usual: usual, normal, typical, average, common, unusual, ordinary, rare, standard, abnormal, atypical
  need: need, needs, needed, require, required, requires, must, necessary, requirement
  limit: minimum, maximum, min, max, threshold, cutoff, limit, boundary, tipping, lowest, highest
  people: >-
    people, applicants, customers, patients, passengers, individuals, persons, rows, records, instances, samples,
    everyone, everybody, those, clients, borrowers, folks, CASES
  model: model, system, algorithm, ai, computer, classifier, machine, program, software
  reason: reason, reasons, reasoning, rationale, explanation, justification, cause, grounds, basis
  actually: actually, really, correction, wrong, incorrect, mistake, typo, outdated, fact, meant, update
  plain: simple, simpler, simply, simplify, plain, easier, easy, jargon, layman, layperson
  similar: similar, comparable, alike, resemble, resembling, nearest, closest, neighbours, neighbors
  picture: chart, graph, plot, picture, diagram, visual, visualise, visualize, visually, draw, image
  appeal: appeal, dispute, contest, challenge, complain, complaint, escalate, overturn, reconsider, ombudsman
