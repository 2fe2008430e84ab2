"""QTI 2 and 3, in which each item declares its own right response."""

from xml.etree.ElementTree import Element

from adapters.question_files import numbers
from adapters.question_files.limits import Unplayable
from adapters.question_files.markup import plain
from adapters.question_files.question_draft import (
    BLANK,
    NO_KEY,
    NO_PROMPT,
    ONLY_TEXT,
    SELECT_ALL,
    SEVERAL_BLANKS,
    UNPLAYABLE_TYPES,
    QuestionDraft,
    choice,
    refuse_type,
)
from adapters.question_files.xml_tree import inner_html, outermost
from engine.messages import msg

_OPTIONS = ("simplechoice", "inlinechoice")
_IN_A_SENTENCE = ("textentryinteraction", "inlinechoiceinteraction")
_NOT_SHOWN = ("feedbackinline", "feedbackblock", "rubricblock", "endattemptinteraction", *_OPTIONS)


def question(item: Element) -> QuestionDraft:
    if item.find("templatedeclaration") is not None:
        raise Unplayable(UNPLAYABLE_TYPES["calculated"])
    body = item.find("itembody")
    if body is None:
        raise Unplayable(NO_PROMPT)
    interaction = _only_interaction(body)
    prompt = _text(body).removesuffix(f"\n{BLANK}")
    declared = _declaration(item, interaction.get("responseidentifier", ""))
    right = _right(item, declared)
    if interaction.tag != "textentryinteraction":
        if len(right) > 1 and declared.get("cardinality") != "single":
            raise Unplayable(SELECT_ALL)
        options = outermost(interaction, *_OPTIONS)
        keys = set(right)
        draft = choice(prompt, ((_text(option), option.get("identifier") in keys) for option in options))
    elif declared.get("basetype") in ("float", "integer"):
        draft = numbers.number(
            prompt, [_span(value, item.find("responseprocessing//equal")) for value in right[:20]]
        )
    else:
        draft = QuestionDraft("typed", prompt, right)
    feedback = item.findall("modalfeedback")
    return draft.about(explanation=_text(feedback[0]) if len(feedback) == 1 else "")


def _only_interaction(body: Element) -> Element:
    found = [part for part in body.iter() if part.tag.endswith("interaction") and part.tag not in _NOT_SHOWN]
    if not found:
        raise Unplayable(ONLY_TEXT)
    for interaction in found:
        refuse_type(interaction.tag)
    if len(found) > 1:
        raise Unplayable(SEVERAL_BLANKS)
    if found[0].tag not in ("choiceinteraction", *_IN_A_SENTENCE):
        kind = found[0].tag.removesuffix("interaction")[:30]
        # Translators: {kind} is the file's own name for a type of question, such as "slider".
        raise Unplayable(msg("{kind} questions cannot be played", kind=kind))
    return found[0]


def _declaration(item: Element, name: str) -> Element:
    for declared in item.iterfind("responsedeclaration"):
        if declared.get("identifier") == name:
            return declared
    raise Unplayable(NO_KEY)


def _right(item: Element, declared: Element) -> list[str]:
    """Give the declared right values, and any others that score as much."""
    values = [(value.text or "").strip() for value in declared.iterfind("correctresponse/value")]
    points = {
        entry.get("mapkey", ""): numbers.parse(entry.get("mappedvalue", "")) or 0
        for entry in declared.iterfind("mapping/mapentry")
    }
    most = max(points.values(), default=0)
    single = declared.get("cardinality") == "single"
    values += [value for value, score in points.items() if score > 0 and (score == most or not single)]
    return list(dict.fromkeys(values or _matched(item)))


def _matched(item: Element) -> list[str]:
    """Give the values that the item's own scoring rules reward, where it declares none."""
    values = []
    for rule in outermost(item, "responseif", "responseelseif"):
        scores = (
            numbers.parse(score.text or "") or 0 for score in rule.iterfind("setoutcomevalue//basevalue")
        )
        if any(score > 0 for score in scores):
            tests = outermost(rule, "match", "stringmatch", "not", "setoutcomevalue")
            values += [test.findtext("basevalue", "").strip() for test in tests if test.tag.endswith("match")]
    return values


def _span(value: str, test: Element | None) -> numbers.Span:
    mode = "exact" if test is None else test.get("tolerancemode", "exact")
    if test is None or mode == "exact":
        return numbers.around(value)
    middle = numbers.need(value)
    margins = [numbers.need(margin) for margin in test.get("tolerance", "").split()[:2] or ["0"]]
    scale = abs(middle) / 100 if mode == "relative" else 1
    return middle, middle - margins[0] * scale, middle + margins[-1] * scale


def _text(element: Element) -> str:
    return plain(inner_html(element, _instead))


def _instead(element: Element) -> str | None:
    if element.tag in _IN_A_SENTENCE:
        return BLANK
    if element.tag in _NOT_SHOWN:
        return ""
    return None
