version: 1
target: species
subject: flower
case: {sepal_length: 7, sepal_width: 3.2, petal_length: 6, petal_width: 1.8}
outcomes:
  setosa: {label: Setosa, noun: true}
  versicolor: {label: Versicolor, noun: true}
  virginica: {label: Virginica, noun: true}
features:
  sepal_length: {unit: cm, description: the length of one of the three large outer segments of the flower}
  sepal_width: {unit: cm, description: the width of one of the three large outer segments of the flower}
  petal_length: {unit: cm, description: the length of one of the three upright inner segments of the flower}
  petal_width: {unit: cm, description: the width of one of the three upright inner segments of the flower}
concepts:
  petal size: [petal_length, petal_width]
  sepal size: [sepal_length, sepal_width]
training: {used_data: true}
letter: {sender: Example Herbarium, contact: herbarium@example.org}
