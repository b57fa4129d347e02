import pickle

import pytest

from domain.registry import REVISIONS


@pytest.mark.parametrize("ruleset", REVISIONS, ids=lambda ruleset: ruleset.name)
def test_a_ruleset_comes_back_from_a_pickle_as_itself(ruleset):
    assert pickle.loads(pickle.dumps(ruleset)) is ruleset
