# An illustration of nested concepts and custom audiences. It is not for medical use.
version: 1
target: diagnosis
subject: sample
outcomes:
  malignant: {label: malignant, synonyms: [cancer, cancerous], event: malignancy}
  benign: {label: benign, synonyms: [harmless]}
concepts:
  radius: [mean radius, radius error, worst radius]
  texture: [mean texture, texture error, worst texture]
  perimeter: [mean perimeter, perimeter error, worst perimeter]
  area: [mean area, area error, worst area]
  smoothness: [mean smoothness, smoothness error, worst smoothness]
  compactness: [mean compactness, compactness error, worst compactness]
  concavity: [mean concavity, concavity error, worst concavity]
  concave points: [mean concave points, concave points error, worst concave points]
  symmetry: [mean symmetry, symmetry error, worst symmetry]
  fractal dimension: [mean fractal dimension, fractal dimension error, worst fractal dimension]
  nucleus size: [radius, perimeter, area]
  nucleus shape: [smoothness, compactness, concavity, concave points, symmetry, fractal dimension]
audiences:
  patient:
    like: layperson
    subject: tissue sample
    outcomes:
      malignant: {label: cancerous, event: cancer}
      benign: {label: not cancerous}
    labels:
      nucleus size: cell nucleus size
      nucleus shape: cell nucleus shape
      texture: cell nucleus texture
      mean radius: average radius
      radius error: variation in radius
      worst radius: greatest radius
      mean texture: average graininess
      texture error: variation in graininess
      worst texture: greatest graininess
      perimeter: outline length
      mean perimeter: average outline length
      perimeter error: variation in outline length
      worst perimeter: greatest outline length
      mean area: average area
      area error: variation in area
      worst area: greatest area
      smoothness: roughness of outline
      mean smoothness: average roughness of outline
      smoothness error: variation in roughness of outline
      worst smoothness: greatest roughness of outline
      compactness: irregularity
      mean compactness: average irregularity
      compactness error: variation in irregularity
      worst compactness: greatest irregularity
      concavity: depth of dents
      mean concavity: average depth of dents
      concavity error: variation in depth of dents
      worst concavity: greatest depth of dents
      concave points: number of dents
      mean concave points: average number of dents
      concave points error: variation in number of dents
      worst concave points: greatest number of dents
      symmetry: unevenness
      mean symmetry: average unevenness
      symmetry error: variation in unevenness
      worst symmetry: greatest unevenness
      fractal dimension: jaggedness
      mean fractal dimension: average jaggedness
      fractal dimension error: variation in jaggedness
      worst fractal dimension: greatest jaggedness
  clinician:
    like: expert
    subject: aspirate
    scales:
      importance: [negligible, minor, relevant, highly relevant, decisive]
training: {used_data: true}
letter: {sender: Example Clinic, contact: pathology@example.org}
case:
  {mean radius: 14.25, mean texture: 21.72, mean perimeter: 93.63, mean area: 633, mean smoothness: 0.09823,
   mean compactness: 0.1098, mean concavity: 0.1319, mean concave points: 0.05598, mean symmetry: 0.1885,
   mean fractal dimension: 0.06125, radius error: 0.286, texture error: 1.019, perimeter error: 2.657,
   area error: 24.91, smoothness error: 0.005878, compactness error: 0.02995, concavity error: 0.04815,
   concave points error: 0.01161, symmetry error: 0.02028, fractal dimension error: 0.004022, worst radius: 15.89,
   worst texture: 30.36, worst perimeter: 116.2, worst area: 799.6, worst smoothness: 0.1446,
   worst compactness: 0.4238, worst concavity: 0.5186, worst concave points: 0.1447, worst symmetry: 0.3591,
   worst fractal dimension: 0.1014}
