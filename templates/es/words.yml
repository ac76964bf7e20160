# The words that stand outside any sentence. The Spanish here and in the folders beside this file is model-written.
tag: es
realiser: spanish
paper: A4
reads_column_names: false
chat_notice: Este chat solo entiende preguntas en inglés, y responde en inglés.

missing: sin dato
undefined: indefinido
flags: {true: sí, false: "no"}
counts: [cero, un, dos, tres, cuatro, cinco, seis, siete, ocho, nueve, diez]
over: más del {}
under: menos del {}
range: "{} a {}"
at_least: "{} o más"
less_than: "menos de {}"
more_than: más del {}
sides: [por debajo de la media, por encima de la media]
units:
  years: [año, años]
  months: [mes, meses]
  weeks: [semana, semanas]
  days: [día, días]
  hours: [hora, horas]
  minutes: [minuto, minutos]
  points: [punto, puntos]
  people: [persona, personas]
  times: [vez, veces]

# Each scale runs from least to most, and follows "importancia" or "valor".
importance: [nula, baja, media, alta, muy alta]
audiences:
  layperson:
    probability_word: probabilidad
    utility: [muy desfavorable, desfavorable, neutro, favorable, muy favorable]

# For a profile that has no Spanish words of its own. Any other label is quoted as it stands.
glossary:
  accepted: aceptado
  account: cuenta
  age: edad
  applicant: solicitante
  application: solicitud
  approved: aprobado
  car: coche
  case: caso
  claim: reclamación
  class: clase
  customer: cliente
  declined: denegado
  default: impago
  denied: denegado
  flower: flor
  fraud: fraude
  granted: concedido
  house: vivienda
  income: ingresos
  loan: préstamo
  "no": "no"
  passenger: pasajero
  patient: paciente
  price: precio
  refused: denegado
  rejected: rechazado
  repayment: devolución
  result: resultado
  sample: muestra
  savings: ahorros
  "yes": sí

code: "código {}"

holds:
  protected_reason: "Entre los motivos principales hay datos protegidos: {}."
  unexpected_reason: "Un motivo va en contra del sentido que se espera de él: {}."
  unexpected_advice: "El consejo va en contra del sentido que se espera: {}."
  undeclared_code: "Esto parece un código, y el perfil no le da nombre en `special`: {}."
  formula: "El caso tiene {1} en {0}, pero su fórmula da {2}."
  no_reason: Ningún dato, ni conjunto de datos, destaca como motivo de este resultado.
  unseen_value: El modelo nunca ha visto «{}» en {}.
  odd_value: Los datos de referencia no tienen nada parecido a {}. Revise la unidad, el signo de porcentaje y los separadores.
  value_as: "{} en {}"
  garbled_name: Parece que «{}» se ha leído con una codificación equivocada. Consulte --encoding.
  mostly_empty: Faltan {} de los {} datos, lo que es raro en los datos de referencia.
  unknown_decision: La decisión registrada es «{}», que no es uno de los resultados del modelo.
  other_decision: La decisión registrada es {}, pero el modelo elige {}.
  other_value: El resultado registrado es «{}», pero el modelo da {}.

bars:
  chart: Gráfico de barras.
  lowers_and_raises: ["Qué reduce y qué aumenta {}", Reduce, Aumenta]
  for_and_against: ["A favor y en contra: {}", En contra, A favor]
  either: ¿{} o {}?
  side: "A favor: {}"
  counted: Cuanto más larga es la barra, más pesó el dato.
  no_pull: Ningún dato inclina por sí solo el resultado.
  strongest_first: "{}, de más a menos"
  weaker: [Se omite un dato de menor peso., "Se omiten {number} datos de menor peso."]
  can_move: ["Qué puede mover {}", "Cuanto más larga es la barra, más puede influir el dato."]
  ciu: ["CI y CU para {}", "La longitud es CI y el color, CU."]
  key: [reduce, habitual, aumenta]
  group: Lo que más pesa en este grupo
  group_note: El tamaño medio de la influencia de cada dato.
