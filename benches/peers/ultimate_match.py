#!/usr/bin/env python3
"""Play `tictactoe analyze --variant ultimate` against OpenSpiel's C++ tree search. Needs open_spiel.

    python3 benches/peers/ultimate_match.py target/release/tictactoe --openings 20 --ms 100 --peer-ms 100

OpenSpiel also referees. Every opening is played from both sides. The last line gives our score.
"""

import argparse
import json
import random
import shlex
import subprocess
from collections.abc import Callable

import pyspiel

RULES = pyspiel.load_game("ultimate_tic_tac_toe")


def must_pick_board(state: pyspiel.State) -> bool:
    """OpenSpiel takes a free move in two steps: the small board, then its cell."""
    return bool(state.child(state.legal_actions()[0]).current_player() == state.current_player())


class Round:
    def __init__(self) -> None:
        self.state = RULES.new_initial_state()
        self.moves: list[str] = []
        self.sent_to = 0

    def step(self, choose: Callable[[pyspiel.State], int]) -> None:
        board = self.sent_to
        if must_pick_board(self.state):
            board = choose(self.state)
            self.state.apply_action(board)
        self.sent_to = choose(self.state)
        self.state.apply_action(self.sent_to)
        row, col = board // 3 * 3 + self.sent_to // 3, board % 3 * 3 + self.sent_to % 3
        self.moves.append(f"{'abcdefghi'[col]}{row + 1}")

    def play(self, row: int, col: int) -> None:
        board, cell = row // 3 * 3 + col // 3, row % 3 * 3 + col % 3

        def choose(state: pyspiel.State) -> int:
            action = board if must_pick_board(state) else cell
            if action not in state.legal_actions():
                raise SystemExit(f"illegal move {row},{col} after {' '.join(self.moves)}")
            return action

        if not must_pick_board(self.state) and board != self.sent_to:
            raise SystemExit(f"move {row},{col} is in the wrong board after {' '.join(self.moves)}")
        self.step(choose)


def our_move(command: str, moves: list[str], ms: int) -> list[int]:
    reply = subprocess.run([*shlex.split(command), "analyze", "--variant", "ultimate", "--moves", " ".join(moves),
                            "--time", str(ms), "--json"], stdin=subprocess.DEVNULL, capture_output=True, text=True, timeout=30)
    if reply.returncode:
        raise SystemExit(reply.stderr.strip())
    return list(json.loads(reply.stdout)["best"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("ours")
    parser.add_argument("--openings", type=int, default=20)
    parser.add_argument("--ms", type=int, default=100, help="our time for one move")
    parser.add_argument("--peer-ms", type=int, default=100)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    tally = {1: 0, -1: 0, 0: 0}
    for opening in range(args.seed * 1000, args.seed * 1000 + args.openings):
        for ours in (0, 1):
            peer = pyspiel.MCTSBot(RULES, pyspiel.RandomRolloutEvaluator(1, opening), 1.4, 10**9, 1000, True,
                                   opening, False, max_wall_clock_time=args.peer_ms / 1000)
            game, rng = Round(), random.Random(opening)
            while not game.state.is_terminal():
                if len(game.moves) < 2:
                    game.step(lambda state: rng.choice(state.legal_actions()))
                elif game.state.current_player() == ours:
                    game.play(*our_move(args.ours, game.moves, args.ms))
                else:
                    game.step(peer.step)
            tally[int(game.state.returns()[ours])] += 1
    score = 100 * (tally[1] + tally[0] / 2) / sum(tally.values())
    print(f"won {tally[1]}, lost {tally[-1]}, drew {tally[0]}; score {score:.0f}%")


main()
