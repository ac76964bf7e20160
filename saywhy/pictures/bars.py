"""Bar pictures: for and against, one outcome against another, CI and CU, and a group's averages."""

from collections.abc import Sequence

from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap

from nlg.lexicon.grammar import capitalised, listed
from nlg.lexicon.levels import INFLUENCE_FLOOR, centred_utility
from nlg.lexicon.numbers import count, fixed
from nlg.plans.picture import Picture
from nlg.reasons import Reason, pulling
from saywhy.loading.project import Project
from saywhy.pictures.canvas import BLUE, GREY, INK, LINE, MARGIN, ORANGE, RULE, TRACK, Drawing, box, literal, wrapped
from saywhy.pictures.rows import BAR, labelled_rows, points_across
from saywhy.pictures.scene import Scene

MOST_BARS = 8
# Bars are drawn against the longest, but a CI below this mustn't look large for want of a rival.
LEAST_REACH = 0.2
UTILITY = LinearSegmentedColormap.from_list("utility", [ORANGE, "#eab584", "#d9d9d6", "#96b9da", BLUE])


def balance(scene: Scene, width: float) -> Drawing:
    view = scene.view
    pulls = [(reason, reason.effect.influence) for reason in pulling(scene.reasons())]
    if view.is_value:
        title, sides = f"What lowers and raises {view.measure}", ("Lowers it", "Raises it")
    else:
        title, sides = f"For and against {view.target.noun}", ("Against", "For")
    return _two_sided(scene, title, sides, pulls, width, (BLUE, ORANGE) if view.liking < 0 else (ORANGE, BLUE))


def contrast(scene: Scene, width: float) -> Drawing:
    """Each bar is the input's influence on the margin between two classes."""
    view, (foil, chosen) = scene.view, scene.picture.outputs
    pairs = zip(scene.reasons(foil), scene.reasons(chosen), strict=True)
    margins = [(one, other.effect.influence - one.effect.influence) for one, other in pairs if one.lean or other.lean]
    pulls = sorted((each for each in margins if abs(each[1]) >= INFLUENCE_FLOOR), key=lambda each: -abs(each[1]))
    first, second = view.outcomes[foil], view.outcomes[chosen]
    colours = (BLUE, ORANGE) if view.liking > 0 else (ORANGE, BLUE)
    sides = (f"For {first.noun}", f"For {second.noun}")
    return _two_sided(scene, f"{first.noun} or {second.noun}?", sides, pulls, width, colours)


def _two_sided(
    scene: Scene,
    title: str,
    sides: tuple[str, str],
    pulls: Sequence[tuple[Reason, float]],
    width: float,
    colours: tuple[str, str],
) -> Drawing:
    """`pulls` come strongest first; a negative one goes to the first side."""
    shown = pulls[: scene.view.audience.manner.most_bars]
    note = "A longer bar counted for more." if shown else "No single input pulls either way."
    note += _left_out(len(pulls) - len(shown), "weaker")
    labels = [_label(reason) for reason, _ in shown]
    above = LINE * (1 if max(map(len, sides)) < 4 * width else 2) + 4 if shown else 0
    sheet, axes, middles = labelled_rows(title, note, labels, width, above=above)
    if shown:
        reach = 1.02 * abs(shown[0][1])
        axes.set_xlim(-reach, reach)
        axes.barh(middles, [pull for _, pull in shown], BAR, color=[colours[pull > 0] for _, pull in shown])
        axes.axvline(0, color=GREY, linewidth=0.8)
        for side, sign, align, colour in zip(sides, (-1, 1), ("right", "left"), colours, strict=True):
            heading = "\n".join(wrapped(side, points_across(axes) / 2 - 4, size=9.5))
            axes.text(0.05 * sign * reach, -3, heading, ha=align, va="bottom", size=9, weight="bold", color=colour)
    told = [[reason.held for reason, pull in shown if (pull > 0) == is_second] for is_second in (False, True)]
    sentences = [
        f"{side}{', strongest first' * (len(names) > 1)}: {listed(names)}."
        for side, names in zip(sides, told, strict=True)
        if names
    ]
    return Drawing(sheet, " ".join([f"Bar chart. {_sentence(title)}", *(sentences or [note])]))


def importance(scene: Scene, width: float) -> Drawing:
    """The paper's picture: a bar's length is CI and its colour is CU."""
    view, ranked = scene.view, sorted(scene.reasons(), key=lambda reason: -reason.effect.ci)
    shown, tells_ciu = ranked[:MOST_BARS], view.audience.manner.tells_ciu
    title = f"{'CI and CU for' if tells_ciu else 'What can move'} {view.measure}"
    note = "Length is CI and colour is CU." if tells_ciu else "A longer bar can move it further."
    note += _left_out(len(ranked) - len(shown), "less important")
    sheet, axes, middles = labelled_rows(title, note, [_label(reason) for reason in shown], width, below=36)
    palette = UTILITY.reversed() if view.liking < 0 else UTILITY
    reach = max(1.0 if tells_ciu else LEAST_REACH, shown[0].effect.ci)
    axes.set_xlim(-0.005 * reach, 1.005 * reach)
    captions = [_figures(reason) if tells_ciu else _verdict(reason) for reason in shown]
    # Off the analyst's scale, a usual value sits in the middle, so that the colour agrees with the words.
    levels = [r.effect.cu if tells_ciu else centred_utility(r.effect.cu, r.effect.neutral_cu) for r in shown]
    fills = [palette(level) if r.matters else RULE for r, level in zip(shown, levels, strict=True)]
    places = [middle - 5 for middle in middles]
    axes.barh(places, reach, BAR - 3, color=TRACK)
    axes.barh(places, [r.effect.ci for r in shown], BAR - 3, color=fills, edgecolor=GREY, linewidth=0.5)
    for middle, caption in zip(middles, captions, strict=True):
        axes.text(0, middle + 2.5, literal(caption), va="top", size=8.5 if width > 5 else 8, color=GREY)
    key = sheet.add_axes(box(sheet, 72 * width - MARGIN - points_across(axes), 20, MARGIN, 6))
    scale = sheet.colorbar(ScalarMappable(cmap=palette), cax=key, orientation="horizontal", ticks=[])
    scale.outline.set_visible(False)
    ends = ("CU 0", "0.5", "1") if tells_ciu else ("lowers it", "usual", "raises it")
    for place, align, text in zip((0, 0.5, 1), ("left", "center", "right"), ends, strict=True):
        key.text(place, -0.6, text, ha=align, va="top", size=8, color=GREY, transform=key.transAxes)
    told = "; ".join(f"{reason.held}: {caption}" for reason, caption in zip(shown, captions, strict=True))
    return Drawing(sheet, f"Bar chart. {_sentence(title)} {_sentence(told)}")


def group(project: Project, picture: Picture, width: float) -> Drawing:
    vocabulary = project.audiences[picture.audience].vocabulary
    ranked = sorted(zip(picture.inputs, picture.figures, strict=True), key=lambda each: -each[1])
    shown, strongest = ranked[:MOST_BARS], max(picture.figures, default=0) or 1.0
    title = "What counts most in this group"
    note = "The average size of each input's influence." + _left_out(len(ranked) - len(shown), "weaker")
    sheet, axes, middles = labelled_rows(title, note, [(vocabulary.label(name), "") for name, _ in shown], width)
    axes.set_xlim(0, strongest * (1 + 45 / points_across(axes)))
    captions = [fixed(size, 3) for _, size in shown]
    bars = axes.barh(middles, [size for _, size in shown], BAR, color=BLUE)
    axes.bar_label(bars, captions, padding=4, size=8.5, color=INK)
    told = listed(f"{vocabulary.label(name)} {text}" for (name, _), text in zip(shown, captions, strict=True))
    return Drawing(sheet, f"Bar chart. {title}, by the average size of its influence: {told}.")


def _label(reason: Reason) -> tuple[str, str]:
    return reason.label, "" if reason.is_concept else reason.value


def _figures(reason: Reason) -> str:
    effect = reason.effect
    return f"CI {fixed(effect.ci)}" + (f", CU {fixed(effect.cu)}" if reason.matters else "")


def _verdict(reason: Reason) -> str:
    pull = {"for": "raises it", "against": "lowers it"}[reason.side] if reason.lean else None
    return ", ".join(filter(None, (reason.importance, pull)))


def _left_out(number: int, kind: str) -> str:
    return f" {capitalised(count(number))} {kind} {'one is' if number == 1 else 'ones are'} left out." * (number > 0)


def _sentence(text: str) -> str:
    return capitalised(text) + "." * (not text.endswith("?"))
