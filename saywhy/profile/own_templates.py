"""Copies the templates out, for their owner to reword."""

from collections.abc import Collection
from pathlib import Path

from ciu.errors import SaywhyError, nearest
from nlg.lexicon.language import ENGLISH, TEMPLATES, Language
from nlg.render import TEMPLATES_VERSION, VERSION_FILE


def copy_templates(
    out: Path, only: Collection[str] = (), *, force: bool = False, language: Language = ENGLISH
) -> tuple[list[Path], list[Path]]:
    """The files copied, and the edited copies that were left alone. "letter" also stands for letter_parts and so on."""
    sources = sorted(path for path in (TEMPLATES / language.folder).glob("*/*/*") if path.suffix in (".j2", ".css"))
    names = sorted({path.stem for path in sources})
    for wanted in only:
        if not any(_is_part_of(name, wanted) for name in names):
            raise SaywhyError(f"There is no message called {wanted!r}. {nearest(wanted, names)}")
    copied, kept, is_new = [], [], not any(out.rglob("*.j2"))
    try:
        for source in sources:
            if only and not any(_is_part_of(source.stem, wanted) for wanted in only):
                continue
            target = out / language.folder / source.parents[1].name / source.name
            content = language.respelled(source.read_text(encoding="utf-8")).encode()
            if not force and target.exists() and target.read_bytes() != content:
                kept.append(target)
                continue
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_bytes(content)
            copied.append(target)
        if not (out / VERSION_FILE).exists():
            (out / VERSION_FILE).write_text(f"{TEMPLATES_VERSION if is_new else 1}\n")
    except OSError as error:
        raise SaywhyError(f"Can't write {error.filename}: {error.strerror}.") from None
    return copied, kept


def _is_part_of(name: str, message: str) -> bool:
    return name == message or name.startswith(f"{message}_")
