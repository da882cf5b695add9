"""What cannot be read is refused, and nothing is overwritten without a question."""

from tests.helpers import factors_and_dice, logged


def test_no_roll_is_made_on_a_number_that_could_not_be_read(play):
    player = play("somme", "defensive-fire")
    for typed in ["3-2", "3(2", "2.5", "3+", "100"]:
        assert "Factors is still to be typed" in player.enter(f"R{typed}k").text
        assert "The form is reset" in player.press("R").text
    assert "recorded" in player.press("100k enter 6 enter 34 enter").text
    assert factors_and_dice() == [(6, [3, 4])]


def test_more_dice_than_the_roll_can_use_are_refused_at_the_prompt(play):
    player = play("somme", "defensive-fire")
    assert "Too many dice" in player.press("6 enter 5566 enter").text
    assert "recorded" in player.press("backspace backspace enter").text
    assert "Too many dice" in player.enter(":def 6 345").text
    player.press("ctrl+u")
    assert "The raid misses" in player.enter("air 563").text  # all three were thrown at once
    assert [roll["dice"] for roll in logged()] == [[5, 5], [5, 6]]


def test_the_set_up_drops_no_digit(play):
    text = play("asl", greeted=True, size=(120, 36)).press("enter 12 enter").text
    assert "ELR takes a whole number from 0 to 6, not '12'" in text
    assert "Axis: ELR not set" in text


def test_saving_over_a_preset_asks_first(play):
    player = play("somme", "defensive-fire").enter("6:save mine")
    assert "already a preset mine" in player.enter("f7:save Mine").text
    player.press("n").enter(":mine 34")
    player.enter("f8:save mine").press("y").enter(":mine 34")
    assert factors_and_dice() == [(6, [3, 4]), (8, [3, 4])]


def test_saving_over_a_kept_gun_asks_first(player_of_asl):
    player_of_asl.press(". tab F pak:_75L_nt enter")
    assert "pak is kept already" in player_of_asl.press("F pak:_50L_nt enter").text
    player_of_asl.press("n ctrl+u escape")
    player_of_asl.enter(":to-hit pak @9 65")
    player_of_asl.press("F pak:_37L_nt enter y").enter(":to-hit pak @9 65")
    assert [roll["inputs"]["gun"] for roll in logged()] == ["pak: 75L nt", "pak: 37L nt"]
