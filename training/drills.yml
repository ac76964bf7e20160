# Frames for drills: plain changes in which the names, the numbers and the small words alone decide the ties and roles.
# NAME is an input, with a role after a colon. TO and FROM are values of it, UP and DOWN steps, and VALUE and OTHER
# categories. <list> is any word of that list.
openings:
  what_if: [what if, what if, what if, if, suppose, say, and if, what happens if, try, how about, imagine, would it change if]
  set_case: [actually, "", "", "", "correction:", "no,", in fact]
joiners: [" and ", " and ", ", ", ", ", " ", " but ", "; "]
numbers:
  - NAME TO
  - NAME TO
  - NAME = TO
  - "NAME: TO"
  - NAME of TO
  - TO NAME
  - the NAME was TO
  - my NAME is TO
  - NAME at TO
  - it had TO NAME
  - i had TO in NAME
  - NAME TO not FROM
  - NAME was TO instead of FROM
supposed_numbers:
  - NAME went from FROM to TO
  - NAME went up to TO
  - NAME dropped to TO
  - i <up_verbs> the NAME to TO
  - we <down_verbs> NAME to TO
  - NAME <up_verbs> by UP
  - NAME <down_verbs> by DOWN
  - i <up_verbs> my NAME by UP
  - you <down_verbs> the NAME by DOWN
  - NAME was UP <up_words>
  - NAME were DOWN <down_words>
  - NAME up UP
  - NAME down DOWN
  - UP more NAME
  - DOWN less NAME
  - take DOWN off the NAME
  - add UP to NAME
  - NAME +UP
  - the NAME:up was <up_words>
  - my NAME:down were <down_words>
  - a <up_words> NAME:up
  - <down_words> NAME:down
  - more NAME:up
  - less NAME:down
  - the NAME:up <up_verbs>
  - i <down_verbs> my NAME:down
  - my NAME:up wasn't so <low_words>
  - the NAME:down was not as <high_words>
  - NAME:down was less <high_words>
categories:
  - NAME VALUE
  - NAME is VALUE
  - VALUE
  - it was VALUE
  - VALUE instead of OTHER
  - VALUE rather than OTHER
  - not OTHER but VALUE
  - NAME changed from OTHER to VALUE
flags:
  - with NAME:with
  - i had a NAME:with
  - NAME:with yes
  - no NAME:without
  - without NAME:without
  - there wasn't any NAME:without
  - NAME:without = no
words:
  up_verbs: [increased, raised, boosted, upped, grew, rose, increase]
  down_verbs: [decreased, reduced, lowered, cut, dropped, fell, reduce]
  up_words: [higher, bigger, larger, greater, more]
  down_words: [lower, smaller, less, fewer]
  low_words: [low, small, little]
  high_words: [high, big, large]
