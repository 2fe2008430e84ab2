"""The languages that Recess speaks: English, and one more for each `.po` file in `locales/`.

A file is read when its language is first needed. Whatever it lacks, or has wrong, is said in English.
"""

import gettext
import io
import logging
import re
from collections.abc import Callable, Collection, Sequence
from functools import cache, partial
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING, TypeVar

from engine.messages import translate

if TYPE_CHECKING:
    from babel.messages import Message

T = TypeVar("T")

log = logging.getLogger(__name__)

LOCALES = Path(__file__).parents[1] / "locales"
ENGLISH = "en"

_TAG = re.compile(r"([A-Za-z]{2,3})(?:[_-]([A-Za-z0-9]{2,8}))?(?![A-Za-z0-9])")
_ENTRY = re.compile(rb"(?:.+\n?)+")
_MSGID = re.compile(r'^msgid (".*"(?:\r?\n".*")*)', re.MULTILINE)


class Translations:
    """The `Language` of one `.po` file, whose name is its code: `de.po`, or `pt_BR.po`.

    Args:
        path: The file.
        only: The English of the entries to read, if not all.
    """

    def __init__(self, path: Path, only: Collection[str] | None = None) -> None:
        from babel import Locale
        from babel.messages.pofile import read_po

        self.code = path.stem
        self.locale = Locale.parse(self.code)
        content = path.read_bytes() if only is None else _excerpt(path.read_bytes(), only)
        catalogue = read_po(io.BytesIO(content), self.locale, ignore_obsolete=True)
        self._form_for = gettext.c2py(catalogue.plural_expr)
        self._forms: dict[tuple[str, str], tuple[str, ...]] = {}  # by context and English singular
        for entry in catalogue:
            forms = forms_of(entry.string)
            if not entry.id or entry.fuzzy or not all(forms):
                continue
            if fault := fault_in(entry, catalogue.num_plurals):
                log.warning("%s: %s, so this stays in English: %r", path.name, fault, entry.id)
                continue
            self._forms[entry.context or "", forms_of(entry.id)[0]] = forms

    def gettext(self, message: str, /) -> str:
        return self.pgettext("", message)

    def pgettext(self, context: str, message: str, /) -> str:
        forms = self._forms.get((context, message))
        return forms[0] if forms else message

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        if forms := self._forms.get(("", singular)):
            return forms[min(self._form_for(abs(int(count))), len(forms) - 1)]
        return singular if count == 1 else plural


class _NotingTranslations(Translations):
    """A language that has no entries, and notes which it is asked for."""

    def __init__(self, path: Path) -> None:
        super().__init__(path, only=())
        self.asked: set[str] = set()

    def pgettext(self, context: str, message: str, /) -> str:
        self.asked.add(message)
        return super().pgettext(context, message)

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        self.asked.add(singular)
        return super().ngettext(singular, plural, count)


def _excerpt(content: bytes, only: Collection[str]) -> bytes:
    """Cut a `.po` file down to its header and some of its entries. Blank lines part them."""
    from babel.messages.pofile import denormalize

    def is_wanted(entry: bytes) -> bool:
        quoted = _MSGID.findall(entry.decode(errors="replace"))
        return any(denormalize(each) in only for each in quoted)

    # One at a time, since the memory that a list of them took would not be given back.
    entries = (found[0] for found in _ENTRY.finditer(content))
    header = next(entries, b"")
    return b"\n".join([header, *filter(is_wanted, entries if only else ())])


def fault_in(entry: "Message", plural_forms: int) -> str:
    """Say what would make a translation fail when its values are filled in, if anything."""
    forms = forms_of(entry.string)
    if len(forms) != (plural_forms if entry.pluralizable else 1):
        return "it has the wrong number of plural forms"  # not translated: it is for the log
    try:
        allowed = set().union(*map(placeholders, forms_of(entry.id)))
    except ValueError:
        return ""  # its English is no template, and is never filled in
    if entry.pluralizable:
        allowed |= {("count", ""), ("count", ",")}
    try:
        if any(placeholders(form) - allowed for form in forms):
            return "it has a placeholder that the English has not"  # not translated: as above
    except ValueError:
        return "it has a stray brace"  # not translated: as above
    return ""


def placeholders(template: str) -> set[tuple[str, str]]:
    """Give the name and the format of each `{value}`. Raises ValueError."""
    fields = Formatter().parse(template)
    return {
        (f"{name}!{conversion}" if conversion else name, format_ or "")
        for _, name, format_, conversion in fields
        if name is not None
    }


def forms_of(texts: str | tuple[str, ...] | list[str] | None) -> tuple[str, ...]:
    """Give an entry's English or its translation as a tuple, whether or not it has plural forms."""
    return (texts or "",) if isinstance(texts, str | None) else tuple(texts)


@cache
def codes() -> tuple[str, ...]:
    return (ENGLISH, *sorted(path.stem for path in LOCALES.glob("*.po")))


def own_name(code: str) -> str:
    """Give what a language's speakers call it, or the code of one that Babel does not know."""
    from babel import Locale, UnknownLocaleError

    try:
        return Locale.parse(code).display_name or code
    except (UnknownLocaleError, ValueError):
        return code


def code_for(tag: str) -> str:
    """Give the code of the language nearest to a platform's locale, such as `es-419`, or else nothing."""
    found = _TAG.match(tag.strip())
    if found is None:
        return ""
    language = found[1].lower()
    exact = f"{language}_{found[2]}".lower()
    near = [code for code in codes() if code.partition("_")[0] == language]
    return next((code for code in near if code.lower() == exact), near[0] if near else "")


def language_of(code: str) -> Translations | None:
    """Give None for English, and for a code that has no file any more."""
    return _read(code) if code != ENGLISH and code in codes() else None


def translate_a_few(texts: Sequence[str], code: str) -> dict[str, str]:
    """Translate some messages without loading the whole language, which takes a tenth of a second and megabytes."""
    noting = _opened(code, _NotingTranslations) if code != ENGLISH and code in codes() else None
    if noting is None:
        return {text: text for text in texts}
    translate(tuple(texts), noting)
    language = _opened(code, partial(Translations, only=noting.asked))
    return {text: translate(text, language) for text in texts}


@cache
def _read(code: str) -> Translations | None:
    return _opened(code, Translations)


def _opened(code: str, read: Callable[[Path], T]) -> T | None:
    from babel import UnknownLocaleError

    try:
        return read(LOCALES / f"{code}.po")
    except (OSError, ValueError, LookupError, UnknownLocaleError):
        log.exception("Cannot read %s.po, so that language is English for now", code)
        return None
