"""The match keeps what a roll does to the wind and the weather, and asks for what it lacks."""


def kept(player, *names):
    return tuple(player.session.match.kept(name, 0) for name in names)


def test_the_match_keeps_the_wind_and_undo_restores_it(play):
    player = play("asl", "starting-wind").press("enter 43 enter")
    assert kept(player, "wind", "wind_direction") == ("mild", 3)
    player.enter(":wind-change").press("enter 11 enter N enter 6 enter")
    assert kept(player, "wind", "wind_direction") == ("none", None)
    player.press("U")
    assert kept(player, "wind", "wind_direction") == ("mild", 3)


def test_rain_starts_wets_the_ground_and_stops(play):
    player = play("asl", "wind-change")
    player.session.match.keep("weather", 0, "overcast")
    player.press("enter 46 enter N f enter")
    assert kept(player, "weather", "ec") == ("rain", "wet")
    player.enter(":wind-change").press("enter 12 enter")
    assert kept(player, "weather", "ec") == ("overcast", "wet")
    assert kept(player, "rained") == ("yes",)


def test_the_wind_is_asked_for_only_when_it_matters(play):
    player = play("asl", "wind-change", set_up=False).press("enter 34 enter")
    assert not player.session.modes
    player.enter(":climbing").press("enter")
    assert "This roll depends on the wind" in player.text


def test_enter_lists_the_answers_to_a_chart_s_question(play):
    player = play("asl", size=(120, 36)).enter(":wind mild").enter(":smoke 2")
    assert "upwind? Press Enter to answer" in player.text
    player.press("n enter enter 1 enter")
    assert "Smoke is placed" in player.text


def test_a_question_shows_no_id_and_a_kept_fact_is_asked_for(play):
    player = play("asl", size=(120, 36)).enter(":sides british german").enter(":year 44")
    player.enter(":to-hit firefly > panther apds @6")
    assert "depends on the month" in player.text
    player.press("9 enter")
    assert player.session.match.kept("month", 0) == 9
