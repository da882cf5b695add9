from tests.helpers import keys

SET_UP = "a g enter 4 enter 3 enter r enter 3 enter 2 enter 44 enter right enter"


def test_a_first_start_asks_for_the_game_and_sets_up_asl_in_20_keys(play):
    player = play(greeted=True)
    assert "Which game?" in player.text
    assert "Russian attacks · SAN 3/2" in player.press(SET_UP).text
    assert len(keys(SET_UP)) <= 20
    assert [saved.game for saved in player.session.seat.matches.all()] == ["asl"]
    inputs = player.press(".").enter(":mc").inputs
    assert ("German rolls" in player.text, inputs["elr"], inputs["enemy_san"]) == (True, 4, 2)
    assert play(greeted=True).session.modes == []


def test_to_quit_at_the_first_question_leaves_no_match(play):
    player = play(greeted=True).press("q escape . Q")
    assert (player.session.leaving, player.session.close()) == (True, [])
    assert "Which game?" in play(greeted=True).text


def test_a_game_with_nothing_to_set_up_starts_at_once(play):
    assert "Press the letter beside a field to set it" in play(greeted=True).press("s").text


def test_a_new_match_is_set_up_and_a_bad_number_is_refused(play):
    player = play("asl").press("G n").enter("Hill")
    assert "ELR takes a whole number from 0 to 6, not '9'" in player.press("enter 9 enter").text
    assert player.press("2 .").session.match.kept("elr", 0) == 2


def test_a_nation_names_only_a_side_that_the_players_have_not(play):
    player = play("asl").press("G 2").enter("Pat").press("S g enter down down b enter .")
    assert player.session.match.sides == ["German", "Pat"]
    assert player.press("S i enter").session.match.sides[0] == "Italian"


def test_a_menu_s_letters_never_move_and_a_prompt_shows_the_present_value(play):
    player = play("asl").press("G")

    def letters():
        return [item.key for item in player.session.modes[0].items()]

    before = letters()
    assert "│ Axis │" in player.press("1").text
    player.enter("Zulu").press("2").enter("Quebec").press("a s3 enter s")
    assert (letters(), "│ 3 │" in player.text) == (before, True)
    assert len(set(before) - {""}) == len([key for key in before if key])
