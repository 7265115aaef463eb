"""Opening a database, and asking it."""

from __future__ import annotations

import operator
import os
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import TYPE_CHECKING, Literal, Protocol, SupportsIndex, TypeAlias

from . import _native
from ._errors import Error
from ._optional import require
from ._reporter import Reporter
from ._result import Result

if TYPE_CHECKING:
    import numpy
    from numpy.typing import NDArray


class Graph(Protocol):
    """A graph of networkx or Sage."""

    def is_directed(self) -> bool: ...


Position: TypeAlias = str | SupportsIndex | Iterable[SupportsIndex] | Graph
"""Text as at the prompt, one heap, piles in order, or a graph. In Welter's game a sequence is a partition."""

# No array is this large, so any greater bound may as well be refused as this one is.
GREATEST_BOUND = 2**64 - 1


class Connection:
    """A database with a game in use, as the prompt has. Make one with :func:`connect`.

    Every method releases the GIL while it works, stops at ``KeyboardInterrupt`` and keeps the values that it had
    found, and raises :class:`Error` where the program would report one. Threads that share a connection take turns;
    for them to work at once, give each its own.
    """

    __module__ = "grundydb"

    def __init__(self, native: _native.Connection) -> None:
        self._native = native

    @property
    def path(self) -> Path:
        """The database's folder, or its archive."""
        return self._native.path

    @property
    def game(self) -> str:
        """The game in use, which starts as ``welter``. Setting it is the same as ``use``."""
        return self._native.game()

    @game.setter
    def game(self, name: str) -> None:
        self._native.set_game(name)

    def query(self, commands: str, game: str | None = None) -> Result:
        """Runs commands with ``;`` or line ends between them, and gives the result of the last.

        The first rows are made at once, and the rest of a long result as they are read.

        Args:
            commands: Anything that the prompt takes, such as ``find 0 max<=50``.
            game: The game for these commands alone. Without it, the game in use.
        """
        return Result(self._native.execute(commands, game))

    def execute(self, commands: str, game: str | None = None) -> Result:
        """The same as :meth:`query`, but the last command too has run to its end when this returns."""
        result = self.query(commands, game)
        result.load()
        return result

    def value(self, game: str, position: Position) -> int:
        """The value of a position, as ``get`` gives it. Where only the outcome is known, that is an error.

        Args:
            game: A name such as ``wythoff``, ``misere(nim(3))`` or one that was defined.
            position: ``20``, ``(3, 5)`` or ``"001101"``. Any object with ``__index__`` is an integer, and any iterable
                of them a sequence, so those of Sage and NumPy will do.
        """
        return self._native.value(game, position)

    def outcome(self, game: str, position: Position) -> Literal["P", "N", "D", "?"]:
        """``"P"`` if the player to move loses, and ``"N"`` if they win. It may be known where the value is not.

        A loopy game also has ``"D"`` for a draw, and ``"?"`` where play runs past what was searched.
        """
        return self._native.outcome(game, position)

    def array(self, game: str, bound: SupportsIndex | Iterable[SupportsIndex]) -> NDArray[numpy.int32]:
        """A NumPy array of values, indexed by position, with an axis for each pile.

        A position that is off the board, as a defeated one is, holds -1.

        Args:
            game: A game of one heap, of a fixed number of piles, or of words.
            bound: The largest pile, which is included, or the largest of each. For words, their length: the array
                then has an axis for each letter.
        """
        from_buffer = require("numpy", "array").frombuffer
        bounds = [operator.index(each) for each in (bound if isinstance(bound, Iterable) else [bound])]
        if any(each < 0 for each in bounds):
            raise Error("the bound of an array cannot be negative")
        cells, shape, order = self._native.array(game, [min(each, GREATEST_BOUND) for each in bounds])
        values: NDArray[numpy.int32] = from_buffer(cells, "int32").reshape(shape, order=order)
        return values

    def close(self) -> None:
        """Lets go of the database's files. Results that were already given can still be read."""
        self._native.close()

    def __enter__(self) -> Connection:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"grundydb.connect({str(self.path)!r})"


def connect(
    path: str | os.PathLike[str] | None = None,
    *,
    on_note: Callable[[str], object] | None = None,
    on_progress: Callable[[str, int, int], object] | None = None,
) -> Connection:
    """Opens a database. Any number of connections and programs may have the same one open.

    Args:
        path: A folder, which is made when something is first stored, or a ``.gdb`` archive. Without it, the database
            of the ``grundydb`` command: ``GRUNDYDB_DIR`` if that is set, and otherwise one in your data folder.
        on_note: Takes each note, such as how far a filter with no bound reaches. Without it they go to stderr.
        on_progress: Takes the task, how much is done, and the total or else 0, up to 20 times a second. Without it a
            terminal or a notebook shows a line. If it raises an exception, the command stops.
    """
    folder = (os.environ.get("GRUNDYDB_DIR") or None) if path is None else path
    return Connection(_native.Connection(folder, Reporter(on_note, on_progress)))
