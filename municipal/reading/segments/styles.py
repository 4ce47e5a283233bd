"""How text looks, as far as tags and attributes show it without the style sheets."""

import re
from dataclasses import dataclass

_DECLARATION = re.compile(r"([a-z-]{1,24}) ?: ?([^;]*)")
_LENGTH = re.compile(r"(\d{1,4}(?:\.\d{1,3})?) ?(px|pt|r?em|%|mm|cm)")
_EMS_PER_UNIT = {"px": 1 / 16, "pt": 1 / 12, "em": 1.0, "rem": 1.0, "%": 0.01, "mm": 0.24, "cm": 2.4}


@dataclass(eq=False, slots=True)
class Look:
    """Shared by many elements, so none may be changed."""

    bold: bool = False
    size: int = 0
    struck: bool = False
    align: str = ""
    indent: int = 0
    keeps_lines: bool = False
    hidden: bool = False
    symbols: bool = False  # in a font whose letters are bullets, as Word writes its lists
    is_graphic: bool = False  # the words of a button or an image


PLAIN = Look()
TAG_LOOKS = {
    **dict.fromkeys(("b", "strong"), Look(bold=True)),
    **dict.fromkeys(("s", "del", "strike"), Look(struck=True)),
    **dict.fromkeys(("ul", "ol", "dd", "blockquote"), Look(indent=4)),
    "big": Look(size=1),
    "small": Look(size=-1),
    "center": Look(align="center"),
    "pre": Look(keeps_lines=True),
    "button": Look(is_graphic=True),
}


def nest(outer: Look, inner: Look) -> Look:
    """The look of an element inside another."""
    if outer is PLAIN:
        return inner
    return Look(
        outer.bold or inner.bold,
        inner.size or outer.size,
        outer.struck or inner.struck,
        inner.align or outer.align,
        outer.indent + inner.indent,
        outer.keeps_lines or inner.keeps_lines,
        outer.hidden or inner.hidden,
        inner.symbols,
        outer.is_graphic or inner.is_graphic,
    )


def named_look(looks: list[str]) -> Look:
    """From the words of class names."""
    return Look(
        bold="bold" in looks,
        size=("large" in looks) - ("small" in looks),
        align="center" if "center" in looks else "right" if "right" in looks else "",
        indent=2 * ("indent" in looks),
    )


def attribute_look(name: str, value: str) -> Look:
    """From `style`, or one of the attributes that came before it."""
    value = " ".join(value.lower().split())
    if name == "style":
        return _declared_look({key: rest.strip() for key, rest in _DECLARATION.findall(value)})
    if name == "size":
        return Look(size=_font_size(value))
    if name == "hidden":
        return Look(hidden=value != "until-found")
    return _declared_look({"text-align" if name == "align" else "font-family": value})


def _declared_look(rules: dict[str, str]) -> Look:
    align = rules.get("text-align", "")
    margins = (rules.get(name, "") for name in ("margin-left", "padding-left", "text-indent"))
    return Look(
        bold=rules.get("font-weight", "").startswith(("bold", "600", "700", "800", "900")),
        size=_css_size(rules.get("font-size", "")),
        struck="line-through" in rules.get("text-decoration", ""),
        align=align if align in ("center", "right") else "",
        indent=round(2 * sum(map(_ems, margins))),
        keeps_lines=rules.get("white-space", "").startswith("pre"),
        hidden=rules.get("display", "").startswith("none") or rules.get("visibility") == "hidden",
        symbols=rules.get("font-family", "").strip("'\"").startswith(("wingdings", "symbol")),
    )


def _ems(length: str) -> float:
    found = _LENGTH.match(length)
    return float(found[1]) * _EMS_PER_UNIT[found[2]] if found else 0.0


def _css_size(value: str) -> int:
    if ems := _ems(value):
        return (ems >= 1.1) + (ems >= 1.4) - (ems < 0.85)
    return ("large" in value) + ("x-large" in value) - ("small" in value)


def _font_size(value: str) -> int:
    """`<font size>`: 3 is ordinary, and +1 is one step up."""
    if not re.fullmatch(r"[+-]?[0-7]", value):
        return 0
    return max(-1, min(2, int(value) if value[0] in "+-" else int(value) - 3))
