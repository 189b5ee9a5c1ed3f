"""Conditions over features, with a method for each rule, which suites override."""

from __future__ import annotations

import re

from jlit_bridge import replaced

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Iterable, Iterator
    from typing import Any

_NAME = re.compile(r"(?:[-+=._a-zA-Z0-9]|\{\{.+?\}\})+")
_TOKEN = re.compile(rf"\s*(&&|\|\||[()!]|{_NAME.pattern})\s*")


class BooleanExpression:
    """Each `parse` method starts at `token`, and leaves its result in `value`."""

    END = object()

    def __init__(self, string: str, variables: Iterable[str]) -> None:
        self.tokens = self.tokenize(string)
        self.variables = {*variables, "true"}
        self.value: bool | None = None
        self.token: Any = None

    @staticmethod
    def evaluate(string: str, variables: Iterable[str]) -> bool:
        try:
            return BooleanExpression(string, variables).parseAll()
        except ValueError as error:
            raise ValueError(f"{error}\nin expression: {string!r}") from None

    @staticmethod
    def tokenize(string: str) -> Iterator[object]:
        at = 0
        while found := _TOKEN.match(string, at):
            yield found[1]
            at = found.end()
        if string[at:].strip():
            raise ValueError(f"no feature or operator starts at {string[at:]!r}")
        yield BooleanExpression.END

    @staticmethod
    def isMatchExpression(token: object) -> bool:
        return isinstance(token, str) and bool(_NAME.fullmatch(token))

    def quote(self, token: object) -> str:
        return "the end" if token is BooleanExpression.END else repr(token)

    def accept(self, t: object) -> bool:
        present: bool = self.token == t
        if present:
            self.token = next(self.tokens, BooleanExpression.END)
        return present

    def expect(self, t: object) -> None:
        if not self.accept(t):
            raise ValueError(f"expected {self.quote(t)}, but found {self.quote(self.token)}")

    def parseMATCH(self) -> None:
        if "{{" in self.token:
            pieces = re.split(r"\{\{(.+?)\}\}", self.token)
            regex = "".join(f"(?:{p})" if i % 2 else re.escape(p) for i, p in enumerate(pieces))
            self.value = any(map(re.compile(regex).fullmatch, self.variables))
        else:
            self.value = self.token in self.variables
        self.accept(self.token)

    def parseNOT(self) -> None:
        if self.isMatchExpression(self.token):
            self.parseMATCH()
        elif self.accept("!"):
            self.parseNOT()
            self.value = not self.value
        elif self.accept("("):
            self.parseOR()
            self.expect(")")
        else:
            raise ValueError(f"expected a feature, '!' or '(', but found {self.quote(self.token)}")

    def parseAND(self) -> None:
        self.value = all(self._operands("&&", self.parseNOT))

    def parseOR(self) -> None:
        self.value = any(self._operands("||", self.parseAND))

    def parseAll(self) -> bool:
        self.token = next(self.tokens)
        self.parseOR()
        self.expect(BooleanExpression.END)
        return bool(self.value)

    def _operands(self, operator: str, parse: Any) -> list[bool | None]:
        values: list[bool | None] = []
        while not values or self.accept(operator):
            parse()
            values.append(self.value)
        return values


replaced.remember(__name__)
