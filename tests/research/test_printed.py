from pathlib import Path

from municipal import load_lexicons
from municipal.reading.events.features.print import PRINT
from municipal.reading.events.models import load_models
from municipal.reading.segments import segment
from municipal.research.corpus import load_corpus
from municipal.research.events.examples import Columns
from municipal.research.printed.samples import STYLES, sample
from municipal.research.printed.training import PrintTrainer, printed_examples


def test_a_number_always_gives_the_same_document():
    assert sample(3) == sample(3) != sample(3 + len(STYLES))


def test_written_flyers_are_documents_that_need_no_file():
    pages = load_corpus(Path(__file__).parents[2] / "corpus" / "printed")
    assert all(page.is_document and not page.is_real for page in pages)
    assert segment(pages[0].source()).is_printed


def test_teaching_print_changes_no_weight_that_a_web_page_uses():
    trainer, before = PrintTrainer(Columns()), load_models(None)
    examples = list(printed_examples([], 2 * len(STYLES), trainer.columns, load_lexicons(), None))
    for old, new in zip(before, trainer.teach(before, examples), strict=True):
        shared = [
            {k: v for k, v in each.columns[0].items() if not k.startswith(PRINT)} for each in (old, new)
        ]
        assert shared[0] == shared[1] != new.columns[0]
