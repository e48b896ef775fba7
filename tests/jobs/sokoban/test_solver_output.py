import pytest

from batch.jobs.sokoban.external.output import SolverOutput


def readings(*chunks):
    output = SolverOutput(None)
    for chunk in (*chunks, "\n"):
        output.read(chunk.encode())
    return output.readings()


@pytest.mark.parametrize(
    "printed",
    [
        "2rU\n",
        "R R U\n",
        "Right, Right, Up\n",
        "Right || Right || Up\n",
        "['right', 'right', 'up']\n",
        "Solution: rrU\nMoves: 3\n",
        "rr\r\nU\r\n",
        "right\nright\nup\n",
    ],
)
def test_an_answer_is_found_in_any_notation_among_other_lines(printed):
    assert "rru" in readings(f"left to do: 3\n{printed}12\ndone\n")


@pytest.mark.parametrize("printed", ["1103\n", "[1, 1, 0]\n", "look up\n", "depth: 3d\n", "()\n"])
def test_digits_and_prose_are_no_answer(printed):
    assert readings(printed) == []


def test_a_block_goes_on_from_one_chunk_to_the_next_but_not_past_other_text():
    assert readings("down\nhm\n", "right\n", "right\nup\n") == ["u", "rru"]


def test_a_plain_line_is_not_displaced_by_a_later_line_that_looks_like_moves():
    assert readings("rrU\nmemory\n3d\n")[0] == "rru"


def test_unsolvable_withdraws_the_moves_before_it():
    assert readings("rrU\nunsolvable\n") == []
