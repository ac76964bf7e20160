# What Spanish grammar needs to know of a word. A profile settles any other noun's gender by giving its article.
feminine_endings: [a, ción, sión, xión, dad, tad, tud, umbre, ie, ez, sis]
feminine: [altitud, base, calle, clase, clave, flor, fuente, imagen, ley, luz, mano, moto, noche, parte, piel, razón, red,
           región, religión, sal, sangre, sede, señal, tarde]
masculine: [análisis, clima, día, idioma, mapa, pie, planeta, problema, programa, síntoma, sistema, tema]
# Feminine, but with "el".
stressed_a: [agua, ala, alta, área, aula]

# Outcomes that are done to a case, and the noun for each.
decisions:
  aceptado: la aceptación
  admitido: la admisión
  aprobado: la aprobación
  autorizado: la autorización
  bloqueado: el bloqueo
  concedido: la concesión
  denegado: la denegación
  rechazado: el rechazo
  seleccionado: la selección

# The present and the imperfect subjunctive, for a phrase that begins with the infinitive.
verbs:
  alquilar: [alquila, alquilara]
  carecer: [carece, careciera]
  contar: [cuenta, contara]
  disponer: [dispone, dispusiera]
  estar: [está, estuviera]
  fumar: [fuma, fumara]
  haber: [ha, hubiera]
  pagar: [paga, pagara]
  ser: [es, fuera]
  tener: [tiene, tuviera]
  trabajar: [trabaja, trabajara]
  vivir: [vive, viviera]
