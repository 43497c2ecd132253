import doctest
from importlib.metadata import metadata

import douse


def test_the_examples_in_the_manual_and_the_docstring():
    # The manual is the package's description.
    for text in (metadata("douse").json["description"], douse.__doc__):
        examples = doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0)
        outcome = doctest.DocTestRunner().run(examples)
        assert outcome.attempted > 0 and outcome.failed == 0
