"""Times DuckDB on its own table of Welter's values.

Usage: duckdb_peer.py ROWS.csv DATABASE

Prints a line for each query: its median time in seconds on an open, warm connection, and its answer.
"""

import importlib
import statistics
import sys
import time

QUERIES: list[str] = [
    "select value, count(*) from welter where length = 26 group by value order by value",
    "select count(*) from welter where length = 26 and popcount = 13 and value = 0",
    "copy (select * from welter where length = 26 and value = 7) to '/dev/null' (format csv, use_tmp_file false)",
]
COLUMNS: str = "{word: varchar, length: utinyint, popcount: utinyint, value: utinyint}"
RUNS: int = 7


def main(rows: str, database: str) -> None:
    # Imported by name, so that type checks pass where the peer is not installed.
    connection = importlib.import_module("duckdb").connect(database)
    connection.execute("set enable_progress_bar = false")
    connection.execute(f"create table welter as from read_csv(?, header = true, columns = {COLUMNS})", [rows])
    connection.execute("checkpoint")
    for query in QUERIES:
        times: list[float] = []
        answer: list[tuple[int, ...]] = []
        for _ in range(RUNS):
            start = time.perf_counter()
            answer = connection.execute(query).fetchall()
            times.append(time.perf_counter() - start)
        print(statistics.median(times), *(",".join(map(str, row)) for row in answer))


if __name__ == "__main__":
    main(*sys.argv[1:])
