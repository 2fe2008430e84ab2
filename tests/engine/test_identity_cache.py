from weakref import ref

from engine.frozen import Frozen
from engine.identity_cache import cache_by_identity


class Count(Frozen):
    number: int


def counted_sum(maxsize):
    calls = []

    @cache_by_identity(maxsize)
    def plus(count, more):
        calls.append(more)
        return count.number + more

    return plus, calls


def test_work_is_done_once_for_one_model_and_the_same_arguments():
    plus, calls = counted_sum(8)
    one = Count(number=1)
    assert [plus(one, 1), plus(one, 2), plus(one, 1)] == [2, 3, 2]
    assert calls == [1, 2]


def test_only_the_latest_are_kept():
    plus, calls = counted_sum(2)
    one = Count(number=1)
    for more in (1, 2, 3, 3, 1):
        plus(one, more)
    assert calls == [1, 2, 3, 1]


def test_a_model_is_let_go_and_one_that_takes_its_id_is_not_mistaken_for_it(monkeypatch):
    monkeypatch.setattr("engine.identity_cache.id", lambda _: 7, raising=False)
    plus, _ = counted_sum(8)
    one = Count(number=1)
    assert plus(one, 0) == 1
    gone = ref(one)
    del one
    assert gone() is None
    assert plus(Count(number=2), 0) == 2
