"""Arithmetic over columns, for derived inputs and for ranges that depend on the case."""

import ast
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import Any

import numpy as np

from ciu.errors import SaywhyError

MAX_LENGTH = 500

_OPERATORS: dict[type, Callable[..., Any]] = {
    ast.Add: np.add,
    ast.Sub: np.subtract,
    ast.Mult: np.multiply,
    ast.Div: np.divide,
    ast.Pow: np.power,
    ast.USub: np.negative,
}
_FUNCTIONS: dict[str, Any] = {
    "abs": np.absolute,
    "exp": np.exp,
    "log": np.log,
    "max": np.maximum,
    "min": np.minimum,
    "round": np.rint,
    "sqrt": np.sqrt,
}


@dataclass(frozen=True)
class Formula:
    """An expression such as `weight / height ** 2`. A column with spaces in its name goes in quotes.

    It is interpreted node by node, so a profile can never run code through it.
    """

    text: str

    def __post_init__(self) -> None:
        self(dict.fromkeys(self.sources, np.ones(1)))

    @cached_property
    def _tree(self) -> ast.expr:
        if len(self.text) > MAX_LENGTH:
            raise SaywhyError(f"A formula may be at most {MAX_LENGTH} characters long.")
        try:
            return ast.parse(self.text.strip(), mode="eval").body
        except SyntaxError as error:
            raise SaywhyError(f"The formula {self.text!r} can't be read: {error.msg}.") from None

    @cached_property
    def sources(self) -> tuple[str, ...]:
        nodes = list(ast.walk(self._tree))
        called = {id(node.func) for node in nodes if isinstance(node, ast.Call)}
        names = [node.id for node in nodes if isinstance(node, ast.Name) and id(node) not in called]
        quoted = [n.value for n in nodes if isinstance(n, ast.Constant) and isinstance(n.value, str)]
        return tuple(dict.fromkeys(names + quoted))

    def __call__(self, columns: Mapping[str, np.ndarray]) -> np.ndarray:
        with np.errstate(all="ignore"):
            return np.asarray(self._evaluate(self._tree, columns), dtype=float)

    def _evaluate(self, node: ast.expr, columns: Mapping[str, np.ndarray]) -> Any:
        match node:
            case ast.Name(id=name) | ast.Constant(value=str(name)):
                return columns[name]
            case ast.Constant(value=int(number) | float(number)):
                return float(str(+number))
            case ast.UnaryOp(op=op, operand=operand) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](self._evaluate(operand, columns))
            case ast.BinOp(left=left, op=op, right=right) if type(op) in _OPERATORS:
                return _OPERATORS[type(op)](self._evaluate(left, columns), self._evaluate(right, columns))
            case ast.Call(func=ast.Name(id="round"), args=[number, ast.Constant(value=int(decimals))], keywords=[]):
                return np.round(self._evaluate(number, columns), min(decimals, 15))
            case ast.Call(func=ast.Name(id="min" | "max" as name), args=[_, _, *_] as args, keywords=[]):
                return reduce(_FUNCTIONS[name], (self._evaluate(arg, columns) for arg in args))
            case ast.Call(func=ast.Name(id=name), args=args, keywords=[]) if (
                name in _FUNCTIONS and len(args) == _FUNCTIONS[name].nin
            ):
                return _FUNCTIONS[name](*(self._evaluate(arg, columns) for arg in args))
        raise SaywhyError(
            f"The formula {self.text!r} may use only numbers, columns, + - * / ** and "
            f"{', '.join(_FUNCTIONS)}; {ast.unparse(node)!r} is none of these."
        )
