"""Cuts out the pushes between two visits to the same position."""

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.moves.move import play
from batch.sokoban.solver.tables.arrays import NONE, filled
from batch.sokoban.solver.tables.store import Store
from batch.sokoban.solver.workbench import Workbench


def without_loops(bench: Workbench, pushes: vec[i64]) -> vec[i64]:
    position = bench.position
    position.set_up(bench.board.boxes, bench.board.player)
    store = Store(bench.board)
    states = vec[i64]()  # after each number of pushes
    last_visit = filled(len(pushes) + 1, 0)
    for done in range(len(pushes) + 1):
        if done:
            play(position, pushes[done - 1])
        player = bench.regions.reach(position)
        state = store.find(position, player)
        if state == NONE:
            state = store.add(position, player)
        states = append(states, state)
        last_visit[state] = done
    kept = vec[i64]()
    done = last_visit[0]
    while done < len(pushes):
        kept = append(kept, pushes[done])
        done = last_visit[states[done + 1]]
    return kept
