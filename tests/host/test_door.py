"""The door's rules that loopback cannot show, since every client there has one address."""

import asyncio
from ipaddress import ip_address

import pytest
from hypothesis import given
from hypothesis import strategies as st

from umpire import InputError, Library
from umpire.play.hosting import match_to_serve
from umpire_tui.host.addresses import likeliest_first
from umpire_tui.host.claims import Claims
from umpire_tui.host.codes import WrongCodes, is_same_code, new_code
from umpire_tui.host.door import Door, Visitor
from umpire_tui.host.keys import PlayersKeys
from umpire_tui.host.venue import Connections
from umpire_tui.seat_names import read_seat_name

CODE = "open-sesame"


@pytest.fixture
def door(tmp_path):
    return Door(CODE, None, Claims(tmp_path), PlayersKeys(tmp_path), announce=lambda news: None)


def knock(door, name, code=CODE, address="192.0.2.1"):
    return asyncio.run(door.admit(Visitor(address, "by SSH", lambda: None), name, code))


def test_from_another_address_an_empty_seat_needs_its_own_code(door):
    anna = knock(door, "anna")
    door.let_out(anna)
    with pytest.raises(InputError, match="is taken"):
        knock(door, "anna", address="192.0.2.2")
    assert knock(door, "anna", anna.own_code, address="192.0.2.2").own_code == anna.own_code


def test_a_seat_s_own_code_opens_no_other_seat(door):
    with pytest.raises(InputError, match="not the join code"):
        knock(door, "boris", knock(door, "anna").own_code)


def test_the_seventeenth_seat_is_refused(door):
    guests = [knock(door, f"seat{number}") for number in range(16)]
    with pytest.raises(InputError, match="All 16 seats"):
        knock(door, "late")
    assert knock(door, "seat0", guests[0].own_code).seat == "seat0"


def test_wrong_codes_are_limited_by_address_and_in_all_for_a_minute():
    now = 0
    wrong = WrongCodes(lambda: now)
    for _ in range(5):
        assert not wrong.are_too_many("a")
        wrong.add("a")
    assert wrong.are_too_many("a")
    for number in range(25):
        assert not wrong.are_too_many("new")
        wrong.add(str(number))
    now = 59
    assert wrong.are_too_many("new")
    now = 60
    assert not wrong.are_too_many("a")


def test_connections_are_limited_in_all():
    connections = Connections()
    assert [connections.try_to_add(str(number)) for number in range(65)] == [True] * 64 + [False]
    connections.remove("0")
    assert connections.try_to_add("64")


def test_a_code_is_read_as_a_soft_keyboard_types_it():
    code = new_code()
    assert is_same_code(f" {code.upper().replace('-', ' ')} ", code)
    assert not is_same_code(code[:-1], code)
    assert not is_same_code("", code)


@given(st.text(max_size=25))
def test_a_seat_s_name_is_never_a_path_an_option_or_an_address(text):
    try:
        name = read_seat_name(text)
    except InputError:
        return
    assert name.isprintable()
    assert not set(name) & set("/\\ :")
    assert name[0] not in "-.0123456789"


def test_the_likeliest_address_comes_first():
    found = ["127.0.0.1", "172.17.0.1", "169.254.3.3", "10.8.0.2", "192.168.1.20"]
    sorted_out = likeliest_first(map(ip_address, found))
    assert list(map(str, sorted_out)) == ["192.168.1.20", "10.8.0.2", "172.17.0.1"]


def test_a_browser_s_own_code_serves_each_match_that_it_joins(tmp_path):
    codes = [""]
    for name in ("july", "august", "july"):
        match = match_to_serve(Library(), "somme", name)
        door = Door(CODE, match, Claims(tmp_path), PlayersKeys(tmp_path), lambda news: None)
        visitor = Visitor(f"192.0.2.{len(codes)}", "in a browser", lambda: None)
        codes.append(asyncio.run(door.admit(visitor, "anna", CODE, codes[-1])).own_code)
    assert len(set(codes[1:])) == 1


def test_a_seat_is_freed_once_and_for_one_run_of_the_host(door, tmp_path):
    knock(door, "anna")
    door.free("anna")
    later_run = Door(CODE, None, Claims(tmp_path), PlayersKeys(tmp_path), lambda news: None)
    with pytest.raises(InputError, match="is taken"):
        knock(later_run, "anna", address="192.0.2.2")
    assert knock(door, "anna", address="192.0.2.2").has_new_code
    with pytest.raises(InputError, match="is taken"):
        knock(door, "anna", address="192.0.2.3")
