"""How values are shown and matched."""

import pytest


def test_repr_leaves_out_defaults_and_makes_the_value_again(wire):
    assert repr(wire.Ticket(id=1, status="open")) == "Ticket(id=1, status='open')"
    ticket = wire.Ticket(id=1, status="open", rank=False, tags=["a"])
    assert repr(ticket) == "Ticket(id=1, status='open', rank=False, tags=['a'])"
    assert eval(repr(wire.Page(items=[ticket])), vars(wire)).items == [ticket]


def test_repr_of_a_value_that_holds_itself(wire):
    page = wire.Page(items=[])
    page.items.append(page)
    assert repr(page) == "Page(items=[...])"


def test_a_newtype_variant_matches_by_position(wire):
    def content(value):
        match value:
            case wire.ItemText(inner) | wire.ReplyCount(inner):
                return inner

    assert content(wire.codecs.Item.from_json('{"Text":"a"}')) == "a"
    assert content(wire.codecs.Reply.from_json('{"kind":"count","body":3}')) == 3


def test_a_struct_matches_only_by_name(wire):
    with pytest.raises(TypeError, match="0 positional"):
        match wire.Page(items=[]):
            case wire.Page(_):
                pass
