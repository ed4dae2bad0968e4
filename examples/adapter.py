"""Lets a module with minimax(board) play as a bot, unchanged. docs/bots.md has more.

    tictactoe arena 'codingame:python3 adapter.py tictactoe.py' --exhaustive

The board is a list of three rows, with the module's X, O and EMPTY, or else with "X", "O" and None.
X opens. minimax returns the move as (row, column), counted from 0.
"""

import importlib.util
import sys
from pathlib import Path

if len(sys.argv) != 2:
    sys.exit("usage: adapter.py MODULE.py")
# Whatever the module prints must not be taken for a move.
answers, sys.stdout = sys.stdout, sys.stderr
path = Path(sys.argv[1]).resolve()
sys.path.insert(0, str(path.parent))
spec = importlib.util.spec_from_file_location(path.stem, path)
if spec is None or spec.loader is None:
    sys.exit(f"{path} is no Python module")
module = sys.modules[path.stem] = importlib.util.module_from_spec(spec)
spec.loader.exec_module(module)

marks = [getattr(module, "X", "X"), getattr(module, "O", "O")]
board = [[getattr(module, "EMPTY", None)] * 3 for _ in range(3)]


def read_cell(line: str) -> tuple[int, int]:
    row, column = map(int, line.split())
    return row, column


for line in sys.stdin:
    last = read_cell(line)  # (-1, -1) if we open
    legal = [read_cell(input()) for _ in range(int(input()))]
    if last != (-1, -1):
        board[last[0]][last[1]] = marks[0]
        marks.reverse()
    # A list of one is the arena's opening. The module gets a copy, which it may change.
    row, column = legal[0] if len(legal) == 1 else module.minimax([list(row) for row in board])
    board[row][column] = marks[0]
    marks.reverse()
    print(row, column, file=answers, flush=True)
