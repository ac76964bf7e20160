# The small words that say what is being done with a name or an amount. They are matched as typed, not by stem.

# Patterns that are replaced before a text is cut into words. "Why not-AND?" asks about the class so called.
rewritten:
  '\bnot[-_](?=[^\W\d_])': "non "
  '\b(over|under) ([1-9]0)''?s\b': '\1 \2 people'
  '\bw/o\b': without
  '\bw/': "with "
  '→': "->"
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
  he is: hes
  she is: shes
  how is: hows
  i am: im
  i have: ive
  is not: isnt, ain't, aint
  are not: arent
  it is: it's
  let us: let's, lets
  people: ppl
  please: pls, plz
  really: realy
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
  to: "->, =>"
  at most: "<="
  at least: ">="
  not: "!="
  forty: fourty
  zero: nil
  would: wud, wld
  would not: wouldnt
  could: cud, cld
  you: u
  you are: youre
  your: ur
endings: {"n't": not, "'m": am, "'re": are, "'ve": have, "'ll": will, "'d": would}
clipped_verb: is
take_is: what, that, how, there, he, she, who, where, why, here, when
# Their stems would be taken for a name: "depends" is not about dependents.
unstemmed: >-
  depend, depends, depended, depending, original, originally, positive, positives, positively, important, importance,
  general, generally, personally, currently, weighted, weighting, weighed, useful, used, user, meaning, means, likely,
  powerful, interesting, interested, accountable, accounted, counted, counts, classed, classified, relative, really,
  exactly, actually, stated, statement, departed, reasonable, informed, rated, termed, sized, news, typical,
  typically, factor, factors, considered, generous, assess, assessed, presently, processed, universe, experiment,
  apart, ages, personality, nations, banked

# Words of this subject that the spelling dictionary lacks.
not_in_the_dictionary: >-
  favour, favourable, colour, neighbour, neighbours, cmin, cmax, shap, shapley, counterfactual, counterfactuals, heatmap, dataset,
  okay, ok, hmm, thanks, hi, hey, ciu

affirming: "yes, y, true, t, 1"
denying: "no, n, false, 0, none"
lacking: "no, none, not, never, without, unemployed"
not_inside_names: is, has, have, to, as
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

asking_for_a_cut_off: need, needed, required, mean, minimum, pass, approval, get, used, exactly, tell, please
negations: not, no, never, without, none, zero, non, neither, nor, nobody, nothing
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
slight: bit, little, slightly, somewhat, tad, touch, marginally, slight, nudge, fraction, few, smidge
large: much, lot, lots, far, way, significantly, considerably, substantially, massively, hugely, drastically, loads, very
above: over, above, ">", exceeding, beyond, past, exceed, exceeds, exceeded, more, +, plus
below: under, below, "<", beneath, within, less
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
agreeing: >-
  yes, yeah, yea, ye, ya, yh, yeh, yah, yeap, yess, yas, ys, aye, yep, yup, y, sure, correct, right, exactly, ok, okay,
  k, kk, mhm, indeed, please, pls, definitely, absolutely
rows: >-
  row, case, record, id, number, no, "#", applicant, application, customer, patient, passenger, person, instance, sample,
  index, client, entry, item, example, observation, point, individual, candidate, file
surely_rows: row, rows, id, ids
everything: all, every, everything, each, full, complete, whole, entire
just_one: >-
  single, one, main reason, main factor, main thing, biggest, most important, top reason, top factor, key factor,
  deciding factor, decisive factor, main problem, main issue, strongest
several: factors, reasons, features, things, inputs, variables, ones, problems, issues, drivers, attributes, measurements
being: am, is, are, was, were, be, been, being, turned, turn, became
stepping: by
replacing: instead of, rather than, place of, opposed to, and not, but not, no longer
avoiding: avoid, avoided, avoiding, prevent, prevented, escape, stop, rule, ruled, rules, out
classing: class, label, not, get, be, become, as, category, grade, predict, predicted, than, a, outcome, result, being
pointing: one, the second, the third, the first, the other, the last, the latter
picking: >-
  first, second, third, fourth, last, one, former, latter, number, option, i, mean, meant, 1st, 2nd, 3rd, 4th, that
limiting: only, just, by, through, using, via, solely
refusing: "no, nope, nah, neither, none, not, of, these, those, them, that, sorry, never, mind, nevermind, nvm, forget, it"
breaks: >-
  and, but, or, also, while, whereas, though, although, because, if, when, "?", ".", "!", ;, /, |, COMMA
listing: and, or, /, versus, than, plus, nor, between, against, both, COMMA
the_last: last one, the latter, the last
the_other: other one, the other
places:
  -1: last, latter
  1: former, one
  2: two
  3: three
  4: four
ranking: number, no, "#", rank, ranked, position
runner_up: next biggest, next most, runner up
in_place: instead, only, just, rather, alone
going_on: and, or, what about, how about, same for, now, then, also, ok and, but what, so what
with_or_without: without, no, not, nor
trying: try, say, suppose, maybe, what about, how about
correcting: actually, correction, wrong, sorry, meant, really
drawing: >-
  chart, charts, graph, graphs, curve, curves, heatmap, heat map, diagram, visualise, visualize, partial dependence, a plot of, a map of,
  the plot of, the map of, plot of the, plot for, you plot, you draw, you map, please plot, please draw
# Only as a command: elsewhere a plot is land, and one draws a pension.
draw: plot, map, draw, sketch
undoing: >-
  undo, reset, restart, revert, restore, back, again, over, scratch, cancel, forget, clear, wipe, scrap, ignore, remove, drop,
  discard, original, originals, originally, real, actual, before, previous, beginning, start, fresh, afresh, never mind, nevermind,
  nvm, delete, erase, reverse, rollback, slate, z, new conversation, new chat, new session, oops, did not mean, disregard
adding_on: and
keeping_the_rest: same but, same again, same with, same except, that but, that again, as before, like before
repairing: sorry, i, mean, meant, that, oops, rather, like, if, should, be
# After a change, these take it back.
taking_back: forget, scrap, scratch, ignore, disregard, never mind, nevermind, nvm
unmeant: >-
  was hypothetical, only hypothetical, just hypothetical, was only asking, was just asking, was only wondering,
  was just wondering, only a what if, just a what if, not for real
called_a_code: code, reason
speaker: i, we
those_who: those, who, ones, that, do, does, one, it, them, ppl
comparing_with: compare, w, me, mine, this, row, against
meaning_instead: meant, i mean
putting_right: make that, should be, more like
further: another, further
removing: >-
  without, none, nothing, zero, clear, cleared, wipe, wiped, remove, removed, scrap, rid, gone, "off", out
round_a_removal: >-
  take, took, taken, get, got, pay, paid, if, i, we, he, she, was, were, is, had, no, and, see, too, suppose, knock
starting_afresh: what, how, if, try, now
stating: am, is, are, have, has
lead_ins: and, but, so, ok, okay, also, then, well, please, now, oh, hi, hey, hello, thanks, COMMA
# A message is cut at these too, to see whether it asks several things.
between_questions: '(?:[,;]\s*|\s+(?:and|also|then|plus)\s+)(?:(?:and|also|then)\s+)*(?=(?:wh(?:at|y|ich|o)s?|hows?|can|could|is|does|did|do|would|show|tell)\b)'

# The small words round an amount that say what is done with it.
signs: +, "-"
up_after: more, extra, additional, higher, bigger, larger, greater, longer, wider, taller, heavier, older, deeper
down_after: less, fewer, lower, smaller, shorter, narrower, lighter, younger, "off"
plainly_up: higher, bigger, larger, greater, increase, increased, raise, raised
plainly_down: lower, smaller, fewer, decrease, decreased, reduce, reduced, lowered
turning_round: less
so: so, such, too, as, this
is_higher: many, much, high, big, large, long, wide, heavy, tall, old, huge, massive, expensive, often
is_lower: few, little, low, small, tiny, short, narrow, light, young, cheap
none_at_all: "any, never, no, zero"
arriving: to
one_of: a, an, another
keeping: keep, keeping, leave, leaving
aside_before: apart from, aside from, other than, besides, except, except for, ignoring
aside_after: aside
up_before: another, extra, additional, add, added, adding, +, plus, gain, gained
down_before: minus, subtract, lose, lost, losing, shed
setting: to, =, ":", at
minus: '-, minus, negative'
# These may follow an amount without being a unit of it.
after_an_amount: old, long, wide, tall, high, deep, raise, rise, cut, pay, total, down, saved, loan, term
in_a_row: 'COMMA, and, /, ;, |, -'
spanning: to, "-", through
leaving: from
# As in the class "non smoker".
in_a_name: non
that_outcome: that, get it, reach it, there
another_outcome: other, third, remaining

# For the word classifier: the marks that it sees, and words that stand for a placeholder.
telling_marks: '%, <, >, =, +'
masked:
  CASE: applicant, application, patient, passenger, candidate
  CASES: applicants, applications, patients, passengers, candidates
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
own_risk: my risk, the risk, his risk, her risk, its risk
