"""Conditions that the position has a part in."""

from tests.position.game_table import modifiers


def test_what_was_set_for_the_axis_stays_with_the_germans(script_seat):
    table = script_seat()
    table.play("ammo-shortage yes no; phase mph; Z1 = russian 447 open; A1 = german 467 open")
    match = table.seat.match
    assert match.kept("ammo_shortage", match.sides.index("German")) is True


def test_an_enemy_in_a_pillbox_s_hex_is_not_taken_to_be_inside(table):
    table.play("phase mph; K5 = russian 447 pillbox-35; L5 = russian 447 open")
    table.play("K4 = german 467 open; K4 to K5")
    assert "inside the pillbox" in table.play("L5 > K5")["reason"]
    assert sum(modifiers(table.play("L5 > K5 open")).values()) == -2


def test_a_gully_with_no_level_is_not_counted_as_flat(table):
    said = table.play("phase mph; B1 = german 467 open; B1 to B2 gully")["said"]
    assert "MF not counted: give the gully's level" in said


def test_an_eliminated_pillbox_covers_nobody(table):
    table.play("phase pfph; F6 = russian 447 pillbox-35; F5 = german 467 dc open")
    assert table.play("demo-charge F5 > F6 ca 12")["values"]["pillbox_eliminated"]
    assert table.hexes["F6"]["terrain"] is None


def test_camouflage_adds_nothing_to_the_cover_of_deep_snow(table):
    shot = "to-hit gun=75 terrain=open target=infantry range=10"
    answer = table.play(f"underfoot deep-snow; winter-camouflage no yes; phase pfph; {shot}")
    assert answer["values"]["drm"] == 1
