#!/usr/bin/env python3
"""A Gomocup bot made of a release that has no `bot` command. Each move is a fresh `analyze`.

    tictactoe arena expert 'gomocup:python3 benches/peers/released_gomocup.py OLD/tictactoe' --size 15

It knows only the commands that the arena sends.
"""

import json
import subprocess
import sys

OWN, OTHER = "1", "2"


def best_move(stones: dict[tuple[int, int], str], side: int, milliseconds: str) -> tuple[int, int]:
    opener = OWN if len(stones) % 2 == 0 else OTHER
    symbols = {None: "", OWN: "O", OTHER: "O", opener: "X"}
    board = [[symbols[stones.get((x, y))] for x in range(side)] for y in range(side)]
    command = [sys.argv[1], "analyze", "-", "--json", "--time", milliseconds]
    answer = subprocess.run(command, input=json.dumps(board), capture_output=True, text=True, check=True)
    y, x = json.loads(answer.stdout)["best"]
    return x, y


def main() -> None:
    stones: dict[tuple[int, int], str] = {}
    side, milliseconds = 15, "100"
    for line in sys.stdin:
        words = line.replace(",", " ").split()
        match words:
            case ["START", size]:
                side = int(size)
                print("OK", flush=True)
            case ["INFO", "timeout_turn", value]:
                milliseconds = value
            case ["TURN", x, y]:
                stones[int(x), int(y)] = OTHER
            case [x, y, owner] if x.isdigit():
                stones[int(x), int(y)] = owner
            case ["END"]:
                return
        if words[0] in ("BEGIN", "TURN", "DONE"):
            move = best_move(stones, side, milliseconds)
            stones[move] = OWN
            print(*move, sep=",", flush=True)


main()
