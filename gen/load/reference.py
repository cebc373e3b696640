"""Loads what the reference says beyond the roles: pages, meanings, search terms and examples."""

import re
from collections.abc import Iterable, Mapping

from ..model import Example, ExampleCall, Page, Routine
from .nodes import Node

_NUMBER = r"-?\d+(\.\d+)?"
_WORD = rf"({_NUMBER}([+-]\d+i)?|[A-Z]\w*|[a-z]\w*|;)"


def _texts(node: Node | None) -> dict[str, Node]:
    pairs = node.pairs("argument") if node else ()
    return {name: value for key, value in pairs for name in key.words()}


def _meaning(name: str, says: Mapping[str, Node]) -> str | None:
    """`{M}` in a key stands for a capital or none, and in its text for that matrix."""
    if name in says:
        return says[name].text()
    for key, text in says.items():
        if "{M}" not in key:
            continue
        if found := re.fullmatch(re.escape(key).replace(r"\{M\}", "([A-Z]?)"), name):
            return text.text().replace("{M}", found[1] or "the matrix")
    return None


def _values(given: Mapping[str, Node]) -> dict[str, str]:
    what = "numbers, with ; between the items of a batch, or one name"
    return {name: node.matching(rf"{_WORD}( ?{_WORD})*", what) for name, node in given.items()}


def _call(node: Node, routines: Mapping[str, Routine]) -> ExampleCall:
    name, *bindings = node.matching(
        r"\w+( \w+=[A-Za-z]\w*)*", "a routine and ARGUMENT=NAME"
    ).split()
    routine = node.pick(routines, "routine", name)
    variables = dict(binding.split("=") for binding in bindings)
    for argument in variables:
        node.pick({a.name: a for a in routine.arguments}, f"argument of {name}", argument)
    return ExampleCall(routine, variables)


def _page(
    key: Node,
    node: Node,
    usual: Mapping[str, Node],
    given: Mapping[str, Node],
    routines: Mapping[str, Routine],
) -> Page:
    own = node.fields([], ["with", "also", "says", "calls", "given", "prints"])
    others = own["with"].words() if "with" in own else []
    members = [
        key.pick(routines, "routine"),
        *(own["with"].pick(routines, "routine", o) for o in others),
    ]
    names = {a.name for routine in members for a in routine.arguments + routine.trailing}
    says = _texts(own.get("says"))
    for name, text in says.items():
        text.pick(dict.fromkeys(sorted(names)), "argument", name)
    meanings = {name: _meaning(name, says) or _meaning(name, usual) for name in names}
    example = None
    if "prints" in own:
        calls = [_call(item, routines) for item in own["calls"].items()] if "calls" in own else []
        example = Example(
            own["prints"].place,
            tuple(calls or [ExampleCall(members[0], {})]),
            _values({**given, **_texts(own.get("given"))}),
            {
                name: value.matching(r"[\w .+-]+", "numbers")
                for name, value in _texts(own["prints"]).items()
            },
        )
    elif stray := own.get("calls") or own.get("given"):
        raise stray.error("an example needs 'prints'")
    also = own["also"].items() if "also" in own else []
    return Page(
        tuple(members),
        tuple(item.matching(r"[\w -]+", "plain words") for item in also),
        {name: text for name, text in meanings.items() if text},
        example,
    )


def load_pages(roots: Iterable[Node], routines: Mapping[str, Routine]) -> dict[str, Page]:
    """The page of each routine. One that no file names has a page to itself."""
    pages: dict[str, Page] = {}
    for root in roots:
        shared = root.fields(["pages"], ["says", "given"])
        usual, given = _texts(shared.get("says")), _texts(shared.get("given"))
        for key, node in shared["pages"].pairs("page"):
            with root.errors.gathered():
                page = _page(key, node, usual, given, routines)
                for routine in page.routines:
                    if pages.setdefault(routine.name, page) is not page:
                        raise key.error(f"{routine.name} is on another page already")
    return {name: pages.get(name, Page((routine,))) for name, routine in routines.items()}
