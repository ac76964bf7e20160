# American English: the sentences of the folder `en`, with these spellings, and American dates and paper.
like: en
tag: en-US
paper: letter
spelling:
  favour: favor
  colour: color
  cut-off: cutoff
  classed as: classified as
  have classed: have classified
  "model classes ": "model classifies "
  " class {{": " classify {{"
  '("Yours sincerely," if greeted else "Yours faithfully,")': '"Sincerely,"'
