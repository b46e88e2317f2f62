import doctest

import hegemon_engine


def test_the_public_examples_run_as_printed():
    failed, tried = doctest.testmod(hegemon_engine)
    assert (failed, tried > 0) == (0, True)
