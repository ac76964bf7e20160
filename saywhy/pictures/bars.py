"""Bar pictures: for and against, one outcome against another, CI and CU, and a group's averages."""

from collections.abc import Mapping, Sequence
from typing import Any

from matplotlib.cm import ScalarMappable
from matplotlib.colors import LinearSegmentedColormap

from ciu.facts.case import CaseStudy
from nlg.lexicon.language import capitalised
from nlg.lexicon.levels import centred_utility
from nlg.plans.picture import Picture
from nlg.plans.why import margins
from nlg.reasons import Reason, in_order, pulling
from nlg.viewpoint import Viewpoint
from saywhy.loading.project import Project
from saywhy.pictures.canvas import (
    BLUE,
    GREY,
    INK,
    LINE,
    ORANGE,
    RULE,
    TRACK,
    Drawing,
    Frame,
    literal,
    points_across,
    strip,
    wrapped,
)
from saywhy.pictures.rows import BAR, labelled_rows
from saywhy.pictures.scene import Scene, audience_of

MOST_BARS = 8
# Bars are drawn against the longest, but a CI below this mustn't look large for want of a rival.
LEAST_REACH = 0.2
UTILITY = LinearSegmentedColormap.from_list("utility", [ORANGE, "#eab584", "#d9d9d6", "#96b9da", BLUE])


def balance(scene: Scene, frame: Frame) -> Drawing:
    view = scene.view
    pulls = [(reason, reason.effect.influence) for reason in pulling(scene.reasons())]
    is_amount = view.is_value or view.is_risk or (view.is_banded and view.liking <= 0)
    title, first, second = _words(view)["lowers_and_raises" if is_amount else "for_and_against"]
    title, sides = title.format(view.measure if is_amount else view.target.noun), (first, second)
    return _two_sided(scene, title, sides, pulls, frame, (BLUE, ORANGE) if view.liking < 0 else (ORANGE, BLUE))


def contrast(scene: Scene, frame: Frame) -> Drawing:
    """Each bar is the input's influence on the margin between two classes."""
    view, (foil, chosen) = scene.view, scene.picture.outputs
    pulls = [(reason, -size) for reason, size in margins(scene.reasons(foil), scene.reasons(chosen))]
    first, second = view.outcomes[foil], view.outcomes[chosen]
    colours = (BLUE, ORANGE) if view.liking > 0 else (ORANGE, BLUE)
    words = _words(view)
    sides = (words["side"].format(first.noun), words["side"].format(second.noun))
    return _two_sided(scene, words["either"].format(first.noun, second.noun), sides, pulls, frame, colours)


def _two_sided(
    scene: Scene,
    title: str,
    sides: tuple[str, str],
    pulls: Sequence[tuple[Reason, float]],
    frame: Frame,
    colours: tuple[str, str],
) -> Drawing:
    """`pulls` come strongest first; a negative one goes to the first side."""
    view, words = scene.view, _words(scene.view)
    shown = pulls[: view.audience.manner.most_bars]
    note = words["counted" if shown else "no_pull"] + _left_out(view, len(pulls) - len(shown))
    labels = [_label(reason) for reason, _ in shown]
    above = LINE * (1 if max(map(len, sides)) < 4 * frame.width else 2) + 4 if shown else 0
    axes, middles = labelled_rows(title, note, labels, frame, above=above)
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
        f"{words['strongest_first'].format(side) if len(names) > 1 else side}: {view.language.listed(names)}."
        for side, names in zip(sides, told, strict=True)
        if names
    ]
    return Drawing(axes, " ".join([words["chart"], _sentence(title), *(sentences or [note])]))


def importance(scene: Scene, frame: Frame) -> Drawing:
    """The paper's picture: a bar's length is CI and its colour is CU."""
    view, ranked, words = scene.view, in_order(scene.reasons()), _words(scene.view)
    shown, tells_ciu = ranked[:MOST_BARS], view.audience.manner.tells_ciu
    widest = max(ranked, key=lambda reason: reason.effect.ci)
    shown = shown if widest in shown else [*shown[:-1], widest]
    title, note = words["ciu" if tells_ciu else "can_move"]
    title, note = title.format(view.measure), note + _left_out(view, len(ranked) - len(shown))
    axes, middles = labelled_rows(title, note, [_label(reason) for reason in shown], frame, below=36)
    palette = UTILITY.reversed() if view.liking < 0 else UTILITY
    reach = max(1.0 if tells_ciu else LEAST_REACH, widest.effect.ci)
    axes.set_xlim(-0.005 * reach, 1.005 * reach)
    captions = [_figures(view, reason) if tells_ciu else _verdict(view, reason) for reason in shown]
    # Off the analyst's scale, a usual value sits in the middle, so that the colour agrees with the words.
    levels = [r.effect.cu if tells_ciu else centred_utility(r.effect.cu, r.effect.neutral_cu) for r in shown]
    fills = [palette(level) if r.matters else RULE for r, level in zip(shown, levels, strict=True)]
    places = [middle - 5 for middle in middles]
    axes.barh(places, reach, BAR - 3, color=TRACK)
    axes.barh(places, [r.effect.ci for r in shown], BAR - 3, color=fills, edgecolor=GREY, linewidth=0.5)
    for middle, caption in zip(middles, captions, strict=True):
        axes.text(0, middle + 2.5, literal(caption), va="top", size=8.5 if frame.width > 5 else 8, color=GREY)
    key = strip(axes, "below", 10, 6)
    scale = axes.figure.colorbar(ScalarMappable(cmap=palette), cax=key, orientation="horizontal", ticks=[])
    scale.outline.set_visible(False)
    ends = ("CU 0", view.language.number(0.5), "1") if tells_ciu else words["key"]
    for place, align, text in zip((0, 0.5, 1), ("left", "center", "right"), ends, strict=True):
        key.text(place, -0.6, text, ha=align, va="top", size=8, color=GREY, transform=key.transAxes)
    told = "; ".join(f"{reason.held}: {caption}" for reason, caption in zip(shown, captions, strict=True))
    return Drawing(axes, f"{words['chart']} {_sentence(title)} {_sentence(told)}")


def group(project: Project, picture: Picture, frame: Frame) -> Drawing:
    audience, background = audience_of(project, picture), project.model.background
    view = Viewpoint.of(audience, background, CaseStudy(project.model, project.model.runner.reference[0]).prediction)
    vocabulary, words, span = audience.vocabulary, _words(view), project.model.runner.output_span
    ranked = sorted(zip(picture.inputs, picture.figures, strict=True), key=lambda each: -each[1])
    shown, strongest = ranked[:MOST_BARS], max(picture.figures, default=0) or 1.0
    title, note = words["group"], words["group_note"] + _left_out(view, len(ranked) - len(shown))
    axes, middles = labelled_rows(title, note, [(vocabulary.label(name), "") for name, _ in shown], frame)
    axes.set_xlim(0, strongest * (1 + 60 / points_across(axes)))
    captions = [
        view.language.fixed(size, 3) if audience.manner.tells_ciu else view.show_gap(size * span) for _, size in shown
    ]
    bars = axes.barh(middles, [size for _, size in shown], BAR, color=BLUE)
    axes.bar_label(bars, list(map(literal, captions)), padding=4, size=8.5, color=INK)
    told = view.language.listed(
        f"{vocabulary.label(name)} {text}" for (name, _), text in zip(shown, captions, strict=True)
    )
    return Drawing(axes, f"{words['chart']} {title}: {told}. {words['group_note']}")


def _label(reason: Reason) -> tuple[str, str]:
    return reason.label, "" if reason.is_concept else reason.value


def _words(view: Viewpoint) -> Mapping[str, Any]:
    return view.language.words["bars"]


def _figures(view: Viewpoint, reason: Reason) -> str:
    effect, fixed = reason.effect, view.language.fixed
    return f"CI {fixed(effect.ci)}" + (f", CU {fixed(effect.cu)}" if reason.matters else "")


def _verdict(view: Viewpoint, reason: Reason) -> str:
    lowers, _, raises = _words(view)["key"]
    pull = (raises if reason.side == "for" else lowers) if reason.lean else None
    return ", ".join(filter(None, (reason.importance, pull)))


def _left_out(view: Viewpoint, number: int) -> str:
    sentence = _words(view)["weaker"][number > 1].format(number=view.language.count(number))
    return f" {capitalised(sentence)}" * (number > 0)


def _sentence(text: str) -> str:
    return capitalised(text) + "." * (not text.endswith("?"))
