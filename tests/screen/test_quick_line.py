"""The quick line takes whatever a field takes, and its advice is for a player to read."""

import pytest

from tests.helpers import logged
from umpire.play.quick.line import read_line
from umpire.play.quick.words import split_words

PANZER = "pz4: 75L t rof1 8/3- mg3/5 a5 cs5"


@pytest.fixture
def gunner(play):
    return play("asl", "to-hit", size=(120, 36))


@pytest.mark.parametrize(
    "counter",
    [
        "pz4: 75L t rof1",
        PANZER,
        "pak: 75 nt",
        "75L t rof1",
        "75 nt rof2 b11",
        "81* mortar 3-78",
        "stug: 75L nt 8/3 small red",
        "psk",
    ],
)
def test_a_gun_is_typed_as_in_its_field(gunner, counter):
    seat = gunner.session.seat
    for start in ("to-hit ", "", "gun="):
        assert read_line(seat, split_words(start + counter)).form.fields.values["gun"] == counter


@pytest.mark.parametrize(
    "counter", ["t34: 76L st 11-/6", "76L st 11-/6", "unarmored cs4", "4/2 ot"]
)
def test_a_target_is_typed_as_in_its_field(gunner, counter):
    inputs = gunner.enter(f":to-hit 75L > {counter} @7").inputs
    assert (inputs["gun"], inputs["vehicle"], inputs["range"]) == ("75L", counter, 7)


def test_a_counter_ends_where_the_rest_of_the_line_begins(gunner):
    gunner.enter(":to-hit pz4: 75L t rof1 pinned > t34: 11/6 12 65")
    roll = logged()[0]
    wanted = {"gun": "pz4: 75L t rof1", "vehicle": "t34: 11/6", "pinned": True, "range": 12}
    assert roll["inputs"].items() >= wanted.items()
    assert roll["dice"] == [6, 5]


def test_the_chart_s_own_words_keep_their_meaning_beside_a_counter(gunner):
    inputs = gunner.enter(":to-hit 12 75L small > 8/3 red").inputs
    wanted = {"range": 12, "gun": "75L", "size": "small", "vehicle": "8/3", "red": True}
    assert inputs.items() >= wanted.items()


def test_a_stack_may_follow_its_field_s_name(play):
    inputs = play("asl").press(".").enter(":ift firers=467 hmg targets=447 8-0 woods").inputs
    assert inputs.items() >= {"firers": "467 hmg", "targets": "447 8-0", "terrain": "woods"}.items()


def test_a_named_gun_is_kept_and_the_start_of_its_name_brings_it_back(gunner):
    assert "Kept for every match: pz4" in gunner.enter(f":to-hit {PANZER}").text
    assert gunner.press("R").enter(":to-hit pz").inputs["gun"] == PANZER
    assert gunner.press("R").enter("Fpz4").inputs["gun"] == PANZER


def test_saving_over_a_kept_gun_asks_first_and_no_leaves_the_line(gunner):
    gunner.enter(":pak: 75L nt").enter(":pak: 50L nt @9 65")
    assert "pak is kept already, as 75L nt" in gunner.text
    assert "pak: 50L nt" in gunner.press("n").text
    assert logged() == []
    gunner.press("enter y")
    assert [roll["inputs"]["gun"] for roll in logged()] == ["pak: 50L nt"]
    assert gunner.session.modes == []


def test_a_line_that_is_refused_keeps_no_gun(gunner):
    gunner.enter(":pak: 75L nt @9 99").press("escape")
    assert gunner.session.preferences.kept_counters(gunner.session.game) == {}


def test_a_word_for_the_chart_in_sight_can_come_first(play):
    assert play("somme", "defensive-fire").enter(":tank").inputs["tank"] is True


@pytest.mark.parametrize(
    ("line", "message"),
    [
        (":to-hit pz4: 75L rfo1", "Did you mean 'rof1'?"),
        (":to-hit pz4:", "'pz4:' is only a name."),
        (":ift fp=8 fp=9", "Firepower is given twice."),
        (":ift fp=x", "Firepower takes a number"),
        (":ift fp", "Firepower needs a value. Type fp= and then a number"),
        (":to-hit 75L sm", "'sm' could be"),
        (":ift zzz", "Infantry Fire Table has no 'zzz'. Rub it out"),
        (":ift terrain=wods", "has no choice 'wods'. Did you mean 'woods'"),
        (":ifr", "Did you mean ift (Infantry Fire Table)?"),
    ],
)
def test_a_refusal_speaks_of_charts_and_fields_as_the_screen_does(gunner, line, message):
    assert message in gunner.enter(line).words


def test_a_pasted_page_is_refused(gunner):
    assert "The line is too long." in gunner.press(":").paste("ift" + " 467" * 500).text


@pytest.mark.parametrize(
    ("keys", "advice"),
    [
        (":", "Type a chart's name"),
        (":if", "ift (Infantry Fire Table)"),
        (":ift_f", "fp= (Firepower)"),
        (":fo", "delete a preset"),
        (":ift_zzz_", "has no 'zzz'"),
    ],
)
def test_advice_gives_each_word_its_meaning(gunner, keys, advice):
    assert advice in gunner.press(keys).words
