"""Cuts out the pushes between two visits to the same position."""

from librt.vecs import append, vec
from mypy_extensions import i64

from batch.sokoban.solver.containers.arrays import NONE, filled
from batch.sokoban.solver.model.move import play
from batch.sokoban.solver.model.transpositions import TranspositionTable
from batch.sokoban.solver.successors.search_context import SearchContext


def without_loops(context: SearchContext, pushes: vec[i64]) -> vec[i64]:
    position = context.position
    position.set_up(context.board.boxes, context.board.player)
    table = TranspositionTable(context.board)
    states = vec[i64]()  # after each number of pushes
    last_visit = filled(len(pushes) + 1, 0)
    for done in range(len(pushes) + 1):
        if done:
            play(position, pushes[done - 1])
        player = context.regions.reach(position)
        state = table.find(position, player)
        if state == NONE:
            state = table.add(position, player)
        states = append(states, state)
        last_visit[state] = done
    kept = vec[i64]()
    done = last_visit[0]
    while done < len(pushes):
        kept = append(kept, pushes[done])
        done = last_visit[states[done + 1]]
    return kept
