"""Graphs of networkx as positions."""

import networkx
import pytest

import grundydb
from grundydb import Connection


def test_a_graph_has_the_value_of_its_text(db: Connection) -> None:
    for size in range(1, 12):
        assert db.value("node_kayles", networkx.path_graph(size)) == db.value("octal(0.137)", size)
    assert db.value("cram", networkx.grid_2d_graph(3, 6)) == db.value("cram", "grid(3,6)") == 4


def test_arcs_and_colours_count(db: Connection) -> None:
    graph = networkx.DiGraph([("a", "b"), ("b", "c")])
    outcomes = []
    for token in "abc":
        networkx.set_node_attributes(graph, {node: int(node == token) for node in graph}, "colour")
        outcomes.append(db.outcome("geography", graph))
    assert outcomes == ["P", "N", "P"]


def test_a_loop_is_refused(db: Connection) -> None:
    with pytest.raises(grundydb.Error, match="loop"):
        db.value("node_kayles", networkx.Graph([(1, 1)]))
