# The audiences that every model has. One that is `like` another takes its settings and its templates, and states only
# what differs. The settings are the fields of Manner, in manner.py.
layperson:
  addresses_reader: true
  starts_with_concepts: true
  is_brief: true
  most_reasons: 3
  most_opposed: 1
  least_share: 0.3
  tells_trends: false
  tells_statistics: false
  tells_ciu: false
  picture: balance
  most_bars: 6
  letter_opposed: 2
  letter_routes: 2  # more would take the letter past one page
  letter_table: false
  letter_picture: balance

staff:
  like: layperson
  addresses_reader: false

expert:
  like: layperson
  addresses_reader: false
  starts_with_concepts: false
  is_brief: false
  most_reasons: 5
  most_opposed: 3
  least_share: 0.1
  tells_trends: true
  tells_statistics: true
  picture: importance
  most_bars: 8
  letter_opposed: 3
  letter_routes: 3
  letter_table: true

analyst:
  like: expert
  tells_trends: false
  tells_ciu: true
  letter_picture: importance
