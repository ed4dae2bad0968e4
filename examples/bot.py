"""A starter bot for 3x3, in CodinGame's protocol. docs/bots.md shows how to test it."""

LINES = [{(r, c) for c in range(3)} for r in range(3)] + [{(r, c) for r in range(3)} for c in range(3)]
LINES += [{(0, 0), (1, 1), (2, 2)}, {(0, 2), (1, 1), (2, 0)}]
mine, theirs = set(), set()

def read_cell() -> tuple[int, ...]:
    return tuple(map(int, input().split()))

def wins(marks: set, cell: tuple[int, ...]) -> bool:
    return any(line <= marks | {cell} for line in LINES)

while True:
    theirs.add(read_cell())  # (-1, -1) if we open
    legal = [read_cell() for _ in range(int(input()))]
    # Win if we can, block if we must, and otherwise like the centre.
    move = max(legal, key=lambda cell: (wins(mine, cell), wins(theirs, cell), cell == (1, 1)))
    mine.add(move)
    print(*move, flush=True)
