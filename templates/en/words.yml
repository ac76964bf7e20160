# The words that stand outside any sentence. The sentences are in the folders beside this file.
tag: en-GB
realiser: english
paper: A4
reads_column_names: true

missing: missing
undefined: undefined
flags: {true: "yes", false: "no"}
counts: ["no", one, two, three, four, five, six, seven, eight, nine, ten]
over: over {}
under: under {}
range: "{} to {}"
at_least: "{} or more"
less_than: "less than {}"
more_than: more than {}
sides: [below average, above average]
# For a unit whose singular isn't its plural less the s.
units: {feet: [foot, feet], inches: [inch, inches], people: [person, people]}

# Each scale runs from least to most.
importance: [not important, slightly important, important, very important, extremely important]
audiences:
  layperson:
    probability_word: chance
    utility: [a clear weakness, a weakness, neither a strength nor a weakness, a strength, a clear strength]
  expert:
    probability_word: probability
    utility: [very unfavourable, unfavourable, neutral, favourable, very favourable]
  analyst:
    utility: [very bad, bad, average, good, excellent]

# A special code that the profile has no words for.
code: "code {}"

# Why a letter is held, for the person who reviews it.
holds:
  protected_reason: "The main reasons include protected information: {}."
  unexpected_reason: "A reason goes against the direction that is expected of it: {}."
  unexpected_advice: "The advice goes against an expected direction: {}."
  undeclared_code: "This looks like a code, and the profile has no words for it under `special`: {}."
  formula: "The case has {1} as {0}, but its formula gives {2}."
  no_reason: No input, and no set of inputs, stands out as a reason for this result.
  unseen_value: The model has never seen “{}” as {}.
  odd_value: The reference data has nothing near {}. Check the unit, the percent sign and the separators.
  value_as: "{} as {}"
  garbled_name: “{}” seems to have been read in the wrong encoding. See --encoding.
  mostly_empty: "{} of the {} inputs are missing, which is rare in the reference data."
  unknown_decision: The decision on file is “{}”, which is not one of the model's outcomes.
  other_decision: The decision on file is {}, but the model chooses {}.
  other_value: The result on file is “{}”, but the model gives {}.

bars:
  chart: Bar chart.
  lowers_and_raises: ["What lowers and raises {}", Lowers it, Raises it]
  for_and_against: ["For and against {}", Against, For]
  either: "{} or {}?"
  side: For {}
  counted: A longer bar counted for more.
  no_pull: No single input pulls either way.
  strongest_first: "{}, strongest first"
  weaker: [One weaker one is left out., "{number} weaker ones are left out."]
  can_move: ["What can move {}", A longer bar can move it further.]
  ciu: ["CI and CU for {}", Length is CI and colour is CU.]
  key: [lowers it, usual, raises it]
  group: What counts most in this group
  group_note: The average size of each input's influence.
