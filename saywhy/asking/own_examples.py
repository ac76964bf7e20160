"""The owner's own examples of questions, from the file that the profile names."""

from collections.abc import Iterable

from ciu.errors import SaywhyError, nearest
from dialogue.catalogue import labels
from dialogue.example_files import Example, parse_example
from saywhy.loading.project import Project
from saywhy.text_files import open_text

MOST_EXAMPLES = 2000
LONGEST_EXAMPLE = 300
UNLABELLED = "?"


def own_examples(project: Project) -> list[Example]:
    if project.profile.examples is None:
        return []
    path = project.folder / project.profile.examples
    try:
        with open_text(path) as file:
            lines = [(number, line.strip()) for number, line in enumerate(file, 1)]
    except OSError as error:
        raise SaywhyError(f"The profile's examples, {path}, can't be read: {error.strerror}.") from None
    lines = [(number, line) for number, line in lines if line and not line.startswith(("#", UNLABELLED))]
    if len(lines) > MOST_EXAMPLES:
        raise SaywhyError(f"{path} has {len(lines):,} examples, and the limit is {MOST_EXAMPLES:,}.")
    return [checked_example(line, project, f"{path}, line {number}") for number, line in lines]


def checked_example(line: str, project: Project, where: str) -> Example:
    if len(line) > LONGEST_EXAMPLE:
        raise SaywhyError(f"{where}: an example can have at most {LONGEST_EXAMPLE} characters.")
    example, terms = parse_example(line), project.audiences.default.vocabulary.terms
    if not example.text:
        raise SaywhyError(f"{where}: write the kind of question, a bar and the text, as in `why | how come`.")
    if "[" in example.text or "](" in example.text:
        raise SaywhyError(f"{where}: a mark is written as `[the words](the column)`, with both brackets closed.")
    if unknown := [label for label in example.labels if label not in labels()]:
        finer = [each for each in labels() if each.partition("__")[0] == unknown[0].partition("__")[0]]
        hint = f"Choose from: {', '.join(finer)}." if finer else nearest(unknown[0], labels(), most=len(labels()))
        raise SaywhyError(f"{where}: there is no kind of question called {unknown[0]!r}. {hint}")
    if unknown := [each.target for each in example.stretches if each.target and each.target not in terms]:
        raise SaywhyError(f"{where}: there is no input or concept called {unknown[0]!r}. {nearest(unknown[0], terms)}")
    return example


def as_unlabelled(questions: Iterable[str]) -> str:
    """A file of examples whose kinds are still to be filled in."""
    lines = (f"{UNLABELLED} | {' '.join(question.split())}\n" for question in questions)
    return (
        f"# Put the kind of question in place of each {UNLABELLED}. Lines that keep it are skipped.\n{''.join(lines)}"
    )
