"""Find sentences in the source that do not go through the catalogue: `python -m tests.literals engine/table`.

The pseudo-language sees only what a test makes the bot say. This reads every line, so it covers the rarest refusal.
"""

import ast
import re
import sys
from pathlib import Path

ROOT = Path(__file__).parents[1]
MAKERS = {"msg": 1, "plural": 2, "msg_as": 2}  # and how many of each one's first arguments are catalogue text
# A line may say why its text is not for the catalogue: it is matched against a file, or is read by a program.
EXCUSE = "not translated:"

_SENTENCE = re.compile(r"\b[A-Z][a-z']* [a-z']+\b|[a-z] [a-z']+[.?!](\s|$)|\b[a-z']+( [a-z']+){3}\b")
_FOR_PROGRAMMERS = re.compile(r"log\.\w+|re\.\w+|(Assertion|Attribute|Key|Runtime|Type)Error")


def unmarked(path):
    """List a file's sentences that are outside the catalogue, and its messages that Babel could not extract."""
    source = path.read_text(encoding="utf-8")
    lines = source.split("\n")
    tree = ast.parse(source)
    if EXCUSE in (ast.get_docstring(tree) or "").lower():
        return []
    return [f"{path}:{node.lineno}: {why}" for node, why in _search(tree, lines)]


def _search(node, lines):
    if isinstance(node, ast.stmt | ast.expr) and _is_excused(node, lines):
        return
    children = list(ast.iter_child_nodes(node))
    match node:
        case ast.Expr(ast.Constant()):  # a docstring
            return
        case ast.Assert():
            children = [node.test]
        case ast.Call(ast.Name(name)) if name in MAKERS:
            texts = node.args[: MAKERS[name]]
            yield from ((text, "not a literal") for text in texts if not isinstance(text, ast.Constant))
            children = [child for child in children if child not in texts]
        case ast.Call() if _FOR_PROGRAMMERS.fullmatch(ast.unparse(node.func)):
            return
        case ast.JoinedStr():
            calls = (each for each in ast.walk(node) if isinstance(each, ast.Call))
            if any(ast.unparse(call.func) in MAKERS for call in calls):
                yield node, "a message inside an f-string"
        case ast.Constant(str(text)) if _SENTENCE.search(text):
            yield node, repr(text[:70])
    for child in children:
        yield from _search(child, lines)


def _is_excused(node, lines):
    """Say whether the excuse ends a node's first line, or is the comment on the line above it."""
    above = lines[node.lineno - 2].lstrip().lower()
    return EXCUSE in lines[node.lineno - 1].lower() or (above.startswith("#") and EXCUSE in above)


def sources(*places):
    found = (path for place in places for path in ([place] if place.is_file() else place.rglob("*.py")))
    return sorted(path for path in found if "compat" not in path.parts)


if __name__ == "__main__":
    problems = [problem for path in sources(*map(Path, sys.argv[1:])) for problem in unmarked(path)]
    sys.stdout.writelines(f"{problem}\n" for problem in problems)
    sys.exit(bool(problems))
