"""What the search index holds for an event.

Japanese has no spaces and its words are often two characters long, which word and trigram indexes
cannot find. So the index holds every character and every pair of neighbours. It narrows a search to a
few candidates, and a literal comparison with `text` settles each.
"""

from operator import add

from municipal.folding import search_key

# SQLite's tokenizer splits at ASCII punctuation. Folded text has no full-width forms, so they can stand in.
_UNSPLITTABLE = {code: code + 0xFEE0 for code in range(ord("!"), ord("~") + 1)}
_LONGEST_GRAM = 100


def search_row(name: str, venue: str | None, *details: str | None, category: str | None) -> dict[str, str]:
    """The `text`, `venue` and `grams` columns of an event's row in `event_search`."""
    text = search_key(" ".join(filter(None, (name, venue, *details))))
    grams = {category_gram(category)} if category else set()
    for word in text.translate(_UNSPLITTABLE).split():
        grams.update(word, _pairs(word))
    return {"text": text, "venue": search_key(venue or ""), "grams": " ".join(sorted(grams))}


def required_grams(words: list[str]) -> list[str]:
    """Index entries that any text has if it holds all of these folded words."""
    indexed = [word.translate(_UNSPLITTABLE) for word in words if word.isprintable()]
    return sorted({gram for word in indexed for gram in _pairs(word) or [word]})


def category_gram(category: str) -> str:
    """In the same index, it shows at once that a common word is rare in a category. No text gives ASCII."""
    return category.encode(errors="replace").hex()[:_LONGEST_GRAM]


def _pairs(word: str) -> list[str]:
    return list(map(add, word, word[1:]))
