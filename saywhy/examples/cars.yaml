# The cars are synthetic.
version: 1
subject: car
case: {price: 29500, boot_space: 620, fuel_use: 8.4, power: 205, top_speed: 210, acceleration: 8.9}
output: {label: score, unit: points, better: higher, range: [0, 100]}
features:
  price: {unit: €, range: [15000, 60000]}
  boot_space: {unit: litres, synonyms: [trunk, size], range: [200, 700]}
  fuel_use: {unit: l/100 km, synonyms: [consumption], range: [4, 11]}
  power: {unit: hp, synonyms: [engine], range: [60, 300]}
  top_speed: {unit: km/h, range: [150, 250]}
  acceleration: {label: acceleration time, unit: seconds, description: the time from rest to 100 km/h, range: [5, 15]}
concepts:
  performance: [power, top_speed, acceleration]
letter: {sender: Example Motors, contact: advice@example.org}
