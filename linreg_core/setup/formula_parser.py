"""From a typed formula to a Formula. Python's `ast` finds its shape, and only the shapes listed here are taken.

Nothing is executed, and no text of the user's reaches `ast`: each name, number and quotation is first put aside.
"""

import ast
import math
import re
from functools import lru_cache

from linreg_core.base.numerals import half_width
from linreg_core.base.phrases import quoted
from linreg_core.base.translation import tr
from linreg_core.errors import InputError
from linreg_core.setup.expressions import BARE_NAME, FUNCTIONS, Expression, Operation, columns_in, written
from linreg_core.setup.formula import MAX_POWER, MAX_TERMS, Factor, Formula, Product, distinct

MOST_CHARACTERS, MOST_SIGNS, MOST_NESTED, MOST_IN_A_TERM, MOST_FACTORS = 50_000, 2_000, 12, 40, 8

TOKEN = re.compile(
    rf"""`(?P<quoted>(?:[^`]|``)+)`
    |(?P<text>'(?:[^']|'')*'|"[^"]*"|“[^”]*”|‘[^’]*’)
    |(?P<number>(?:\d+[.．。]?\d*|[.．。]\d+)(?:[eEｅＥ][-+－＋]?\d+)?)
    |(?P<name>{BARE_NAME})
    |(?P<sign>[*＊]{{2}}|……|\S)""",
    re.VERBOSE,
)
LOOKALIKES = {"**": "^", "……": "^", "×": "*"}  # a Chinese keyboard types …… for ^
# Between terms, each sign becomes a Python operator that binds as tightly as it should.
BETWEEN_TERMS = {"+": "<<", "-": ">>", "*": "+", ":": "*", "^": "**", "(": "(", ")": ")"}
WITHIN_A_CALL = {sign: sign for sign in "+-*/(),"} | {"^": "**"}
ARITHMETIC = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.Pow: "^"}
CALLS = (*FUNCTIONS, "I", "C")

Token = tuple[str, str]  # its kind, and its text


@lru_cache(maxsize=64)
def parse_formula(text: str) -> Formula:
    if len(text) > MOST_CHARACTERS:
        raise _too_large()
    tokens = [_token(match) for match in TOKEN.finditer(text)]
    if sum(kind == "sign" for kind, _ in tokens) > MOST_SIGNS:
        raise _too_large()
    if tokens.count(("sign", "~")) != 1:
        raise InputError(tr("A formula has one ~, with the target before it, as in y ~ a + b."))
    middle = tokens.index(("sign", "~"))
    try:
        left, right = _Side(tokens[:middle], is_left=True), _Side(tokens[middle + 1 :], is_left=False)
        target, (products, intercept) = left.expression(left.tree), right.sum(right.tree)
    except (SyntaxError, RecursionError, MemoryError):
        raise _malformed() from None
    if len(set(columns_in(target))) != 1:
        raise InputError(tr("The left side of a formula is one column, or a function of it such as log(y)."))
    return Formula(target, products, intercept)


def _token(match: re.Match[str]) -> Token:
    kind = match.lastgroup or ""
    text = match[kind]
    if kind == "quoted":
        return "name", text.replace("``", "`")
    if kind == "text":
        return kind, text[1:-1].replace("''", "'") if text[0] == "'" else text[1:-1]
    plain = half_width(text)
    return kind, LOOKALIKES.get(plain, plain) if kind != "name" or plain in CALLS else text


def _malformed() -> InputError:
    return InputError(
        tr(
            "The formula is incomplete, or has a sign or a bracket out of place. Write it like "
            "y ~ a + log(b) + a:b, with backticks around a name such as `floor area`."
        )
    )


def _too_large() -> InputError:
    return InputError(tr("The formula is too long or too deeply nested; simplify it."))


class _Side:
    """One side of the ~."""

    def __init__(self, tokens: list[Token], is_left: bool) -> None:
        if not is_left and tokens[:1] == [("sign", "-")]:
            tokens = [("number", "1"), *tokens]
        self.tokens, words = tokens, []
        in_call = [is_left]  # at each depth of brackets
        for place, (kind, text) in enumerate(tokens):
            signs = WITHIN_A_CALL if in_call[-1] else BETWEEN_TERMS
            if kind != "sign":
                words.append(f"t{place}")
                continue
            if text not in signs:
                raise InputError(
                    tr(
                        "A formula cannot have {sign} there. Put arithmetic in I(…), and a name "
                        "with signs in it between backticks.",
                        sign=quoted(text),
                    )
                )
            before = tokens[place - 1] if place else ("sign", "")
            words.append("-" if (before, text) == (("sign", "^"), "-") else signs[text])
            if text == "(":
                if before[0] == "name" and before[1] not in CALLS:
                    raise InputError(
                        tr(
                            "A formula has no function {name}; it has {names}. "
                            "A name with brackets in it goes between backticks.",
                            name=quoted(before[1]),
                            names=", ".join(CALLS),
                        )
                    )
                in_call.append(in_call[-1] or before[0] == "name")
            elif text == ")" and len(in_call) > 1:
                in_call.pop()
            if len(in_call) > MOST_NESTED:
                raise _too_large()
        self.tree = ast.parse(" ".join(words), mode="eval").body

    def leaf(self, node: ast.expr, kind: str) -> str | None:
        found = self.tokens[int(node.id[1:])] if isinstance(node, ast.Name) else ("", "")
        return found[1] if found[0] == kind else None

    def sum(self, node: ast.expr) -> tuple[tuple[Product, ...], bool]:
        """Its terms, and whether it keeps the intercept."""
        parts = []
        while isinstance(node, ast.BinOp) and isinstance(node.op, ast.LShift | ast.RShift):
            parts.append((isinstance(node.op, ast.LShift), node.right))
            node = node.left
        products: dict[frozenset[Factor], Product] = {}
        intercept = True
        for adds, part in reversed([*parts, (True, node)]):
            if (constant := self.leaf(part, "number")) in ("0", "1"):
                intercept = adds == (constant == "1")
                continue
            for product in self.products(part):
                if adds:
                    products.setdefault(frozenset(product), product)
                else:
                    products.pop(frozenset(product), None)
            _check_count(len(products))
        return tuple(products.values()), intercept

    def products(self, node: ast.expr) -> tuple[Product, ...]:
        match node:
            case ast.BinOp(op=ast.LShift() | ast.RShift()):
                products, intercept = self.sum(node)
                if not (products and intercept):
                    raise _malformed()
                return products
            case ast.BinOp(left, ast.Add() | ast.Mult() as sign, right):
                first, second = self.products(left), self.products(right)
                return _crossed(first, second, with_parts=isinstance(sign, ast.Add))
            case ast.BinOp(left, ast.Pow(), right):
                return _raised(self.products(left), self.expression(right))
            case ast.Call(name, [column, *baseline]) if self.leaf(name, "name") == "C":
                return ((self.categories(column, baseline),),)
        return ((_factor(self.expression(node)),),)

    def categories(self, column: ast.expr, rest: list[ast.expr]) -> Factor:
        name = self.leaf(column, "name")
        given = [self.leaf(each, "text") or self.leaf(each, "name") or self.expression(each) for each in rest]
        if name is None or len(given) > 1 or any(isinstance(each, Operation) for each in given):
            raise InputError(
                tr("C takes a column, and perhaps its baseline: C(region) or C(region, 'west').")
            )
        return Factor(name, as_categories=True, baseline=written(given[0], "named") if given else None)

    def expression(self, node: ast.expr) -> Expression:
        if sum(isinstance(each, ast.expr) for each in ast.walk(node)) > MOST_IN_A_TERM:
            raise _too_large()
        if name := self.leaf(node, "name"):
            return name
        if (digits := self.leaf(node, "number")) and math.isfinite(float(digits)):
            return float(digits)
        match node:
            case ast.UnaryOp(ast.USub(), operand):
                inner = self.expression(operand)
                return 0 - inner if isinstance(inner, float) else Operation("negative", (inner,))
            case ast.BinOp(left, sign, right) if type(sign) in ARITHMETIC:
                return Operation(ARITHMETIC[type(sign)], (self.expression(left), self.expression(right)))
            case ast.Call(called, [inside], []) if (name := self.leaf(called, "name")) in (*FUNCTIONS, "I"):
                return (
                    self.expression(inside)
                    if name == "I"
                    else Operation(name or "", (self.expression(inside),))
                )
        raise _malformed()


def _factor(expression: Expression) -> Factor:
    if not columns_in(expression):
        raise InputError(
            tr(
                "The term {term} uses no column. A name made of digits goes between backticks.",
                term=quoted(written(expression)),
            )
        )
    match expression:
        case Operation("^", (Operation("^", (base, 1.0)), outer)):
            return _factor(Operation("^", (base, outer)))
        case Operation("^", (base, float(power))) if power in range(1, MAX_POWER + 1):
            return Factor(base, int(power)) if power > 1 else _factor(base)
    return Factor(expression)


def _raised(products: tuple[Product, ...], power: Expression) -> tuple[Product, ...]:
    """Of one factor, its power. Of a sum, its terms and their products of up to so many."""
    if not isinstance(power, float) or not 0 < abs(power) <= MAX_POWER:
        raise InputError(tr("A power must be a number from −{most} to {most}, but not 0.", most=MAX_POWER))
    if len(products) == len(products[0]) == 1:
        (factor,) = products[0]
        return products if factor.as_categories else ((_power_of(factor, power),),)
    if len(products) == 1 or power not in range(MAX_POWER + 1):
        raise InputError(tr("Put the power of a product or a sum in I(…), as in I((a * b)^2)."))
    crossed = products
    for _ in range(int(power) - 1):
        crossed = _crossed(crossed, products, with_parts=True)
    return crossed


def _power_of(factor: Factor, power: float) -> Factor:
    base = factor.base if factor.power == 1 else Operation("^", (factor.base, float(factor.power)))
    return factor if power == 1 else _factor(Operation("^", (base, power)))


def _crossed(
    first: tuple[Product, ...], second: tuple[Product, ...], with_parts: bool
) -> tuple[Product, ...]:
    _check_count(len(first) * len(second) // 4)  # before the work; repeats may yet bring it within the limit
    products = distinct([*(first + second) * with_parts, *(a + b for a in first for b in second)])
    _check_count(len(products))
    if max(map(len, products)) > MOST_FACTORS:
        raise InputError(tr("A product can have at most {most} factors.", most=MOST_FACTORS))
    return products


def _check_count(count: int) -> None:
    if count > MAX_TERMS:
        raise InputError(tr("The formula has more than {most} terms; use fewer.", most=MAX_TERMS))
