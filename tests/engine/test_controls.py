from engine.controls import AtPage, Route, read_control
from engine.table import routes


def test_a_control_names_its_command_and_its_target():
    assert routes.JOIN("k3f9") == "table.join:k3f9"
    assert read_control("table.join:k3f9") == ("table join", ("k3f9",))


def test_a_target_keeps_its_dots_and_its_gaps():
    assert read_control(routes.MOVE("r1.2", "", None, "0")) == ("move", ("r1.2", "", "", "0"))


def test_parts_that_are_left_out_are_left_off_the_end():
    page = Route("cards list", AtPage)
    assert (page(), page(0)) == ("cards.list", "cards.list:0")


def test_a_route_reads_its_parts_by_name_and_type():
    assert routes.MOVE.read(("t1", "m4", "2", "roll")) == {
        "table_id": "t1",
        "prompt_id": "m4",
        "seat": 2,
        "key": "roll",
    }
    assert routes.MOVE.read(("t1", "", "two")) == {"table_id": "t1", "seat": 0}
