"""The recogniser's probabilities as Japanese. It knows Chinese too, and cannot tell ー from 一 by shape."""

import math
import re
import unicodedata
from collections.abc import Sequence
from typing import Any, NamedTuple

import fugashi
import ipadic
import numpy as np

_WEEKDAYS = "月火水木金土日"
_RARE = 0.1  # how far a kanji outside the first level of JIS is believed
_SIGNS = {"·": "・", "•": "・", "〜": "~", "—": "-", "–": "-"}
# Letters of one shape. In a title, whose letters differ in size, a small kana is one with the large.
_SHAPES = (
    "ー一 ロ口 カ力 タ夕 ト卜 ニ二 エ工ェ ハ八 リり ヘへ ベべ ペぺ 土士 日曰 アァ イィ オォ ヤャ ユュ ヨョ"
    " ツッ つっ ふ小"
)
_TWINS = {letter: shape.replace(letter, "") for shape in _SHAPES.split() for letter in shape}
# What the dictionary lets pass, as it takes any run of katakana for a word
_ODD = re.compile(
    "(?<![ァ-ー])[ァ-ネハ-ヴ](?![ァ-ー])"  # おロの健康
    "|(?<=[ァ-ー])[一工力口夕卜二](?![一-鿿])"  # センタ一
    "|[ミビピニキ]ユー|フ[アイエオ]|[テデ]イ[ーバ]|[シジチ][ヤユヨ](?![ァ-ヶ])"  # フエスタ
    "|(?<=[ァ-ヶ])ツ[クトドプチ]"  # マーケツト
    "|(?<![フヴウクツテデシジチ])[ァィェォ]|ッ(?![ァ-ヶ])"  # ジュニァ
    "|っ[あいうえおな-のま-ん]"  # まっり
)
_COST_OF_ODD = 4500
_TWIN_CHANCE, _LEAST_CHANCE = 0.15, 0.02
_CONTEXT = 6  # letters on each side
_COST_OF_E = 1500  # the dictionary's cost that outweighs odds of e to 1


class Read(NamedTuple):
    letter: str
    step: float  # the recogniser's, along the line
    chance: float


class Speller:
    def __init__(self, alphabet: Sequence[str]) -> None:
        """The first of the alphabet stands for no letter."""
        kept = sorted((_one_form(letter), at) for at, letter in enumerate(alphabet) if at and _prior(letter))
        forms = ["", *(form for form, _ in kept)]
        self._columns = np.array([0, *(at for _, at in kept)])
        self._priors = np.array([1, *(_prior(alphabet[at]) for _, at in kept)], np.float32)
        self._starts = [at for at, form in enumerate(forms) if not at or form != forms[at - 1]]
        self._letters = [forms[at] for at in self._starts]
        self._tagger = fugashi.GenericTagger(f'{ipadic.MECAB_ARGS} -O "" -F , -U , -E %pc')

    def read(self, output: Any) -> list[Read]:
        """`output` has a row of probabilities for each step along a line."""
        chances = np.zeros((len(output), len(self._letters)), np.float32)
        inked = output[:, 0] < 0.9
        chances[inked] = np.add.reduceat(output[inked][:, self._columns] * self._priors, self._starts, axis=1)
        best = chances.argmax(axis=1)
        starts = np.flatnonzero(np.diff(best, prepend=-1)).tolist()
        found, choices = [], []
        for start, end in zip(starts, [*starts[1:], len(best)], strict=True):
            if best[start]:
                row = chances[start + chances[start:end, best[start]].argmax()]
                row = row / max(row[1:].sum(), 0.6)
                choices.append(
                    {self._letters[at]: float(row[at]) for at in np.flatnonzero(row > _LEAST_CHANCE) if at}
                )
                found.append(Read(self._letters[best[start]], (start + end) / 2, float(row[best[start]])))
        letters = [each.letter for each in found]
        # Twins first, or a neighbour might be changed to suit the wrong one.
        for at, own in sorted(enumerate(choices), key=lambda pair: letters[pair[0]] not in _TWINS):
            for twin in _TWINS.get(letters[at], ""):
                found[at] = found[at]._replace(chance=found[at].chance + own.get(twin, 0))
                own[twin] = max(own.get(twin, 0), _TWIN_CHANCE * own.get(letters[at], 0))
            if (
                at
                and letters[at - 1].isdigit()
                and (units := own.keys() & set(_WEEKDAYS))
                and found[at].chance < 0.9
                and not letters[at].isdigit()
            ):
                letters[at] = max(sorted(units), key=own.__getitem__)  # a small 日, or a weekday in a circle
            elif _is_japanese(letters[at]) and len(own := {k: own[k] for k in filter(_is_japanese, own)}) > 1:
                letters[at] = self._likeliest(
                    own, letters[max(0, at - _CONTEXT) : at], letters[at + 1 : at + _CONTEXT]
                )
        return [each._replace(letter=letter) for each, letter in zip(found, letters, strict=True)]

    def _likeliest(self, chances: dict[str, float], before: list[str], after: list[str]) -> str:
        def cost(letter: str) -> float:
            text = "".join([*before, letter, *after])
            spelling = int(self._tagger.parse(text).strip(",\n") or 0) + _COST_OF_ODD * len(
                _ODD.findall(text)
            )
            return spelling / _COST_OF_E - math.log(chances[letter] + 1e-9)

        return min(chances, key=cost)


def _is_japanese(letter: str) -> bool:
    return letter.isalpha() and not letter.isascii()


def _one_form(letter: str) -> str:
    """１ and 1 are one choice."""
    is_width = unicodedata.decomposition(letter).startswith(("<wide>", "<narrow>"))
    return unicodedata.normalize("NFKC", letter) if is_width else _SIGNS.get(letter, letter)


def _prior(letter: str) -> float:
    if unicodedata.name(letter, "").startswith("CJK"):
        code = letter.encode("cp932", "ignore")
        return 0 if not code else 1 if code < b"\x98\x9f" else _RARE
    return float(
        bool(letter in _SIGNS or letter.encode("cp932", "ignore") or letter.encode("euc_jis_2004", "ignore"))
    )
