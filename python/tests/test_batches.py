import pickle

import numpy as np
import pytest
from plain import after, random_boards

import douse


@pytest.mark.parametrize("threads", [1, 3])
def test_columns_agree_with_single_results(threads):
    boards = random_boards(5001, 5, 5)
    batch = douse.solve(boards, threads=threads)
    solvable = batch.solvable
    assert len(batch) == 5001 and 1000 < solvable.sum() < 1500
    assert not after(boards, batch.plan)[solvable].any()
    assert (batch.presses == np.where(solvable, batch.plan.sum(axis=(1, 2), dtype=int), -1)).all()
    assert (batch.proven == solvable).all()
    assert ((batch.certificate * boards).sum(axis=(1, 2)) % 2 == ~solvable).all()
    for index in (*range(20), -1):
        assert batch[index].to_json() == douse.solve(boards[index]).to_json()
    with pytest.raises(IndexError):
        batch[5001]


def test_reduce_and_count():
    boards = random_boards(50, 4, 5)
    reduced = douse.reduce(boards, game="berlekamp")
    assert reduced.plan.shape == (50, 9) and (reduced.board.sum(axis=(1, 2)) == reduced.lit).all()
    assert [each.lit for each in reduced] == reduced.lit.tolist()
    assert set(douse.count(random_boards(50, 5, 5)).solutions) == {0, 4}
    assert douse.count([[[1]], [[0]]], game={"switches": [[0]] * 100}).solutions.tolist() == [2**99] * 2


def test_three_axes_are_one_board_only_for_a_solid_game():
    cubes = np.ones((2, 3, 3, 3), int)
    assert len(douse.solve(cubes[0])) == len(douse.solve(cubes[0], game="torus")) == 3
    assert douse.solve(cubes[0], game="grid:3x3x3").plan.shape == (3, 3, 3)
    assert douse.solve(cubes, game="grid:3x3x3").plan.shape == cubes.shape


def test_holes_are_shared():
    boards = np.ma.array(random_boards(9, 2, 3))
    boards[:, 0, 1] = np.ma.masked
    batch = douse.solve(boards)
    assert (batch.plan.mask == boards.mask).all() and not after(boards, batch.plan)[batch.solvable].any()
    boards[4, 1, 1] = np.ma.masked
    with pytest.raises(ValueError, match="same holes"):
        douse.solve(boards)


def test_an_empty_batch():
    batch = douse.solve(np.zeros((0, 5, 4), int))
    assert (len(batch), batch.plan.shape, batch.presses.shape, [*batch]) == (0, (0, 5, 4), (0,), [])


def test_unproven_rows_are_not_searched_again():
    batch = douse.solve(np.ones((2, 79, 79), int), time_limit=0.05)
    assert not batch.proven.any() and (batch[1].plan == batch.plan[1]).all()


def test_a_file_of_several_puzzles(tmp_path):
    (tmp_path / "pack.txt").write_text("111/111/111\n\n010/111/010\n\n11/10\n")
    batch = douse.solve(tmp_path / "pack.txt")
    assert batch.presses.tolist() == [5, 1, 1] and [plan.shape for plan in batch.plan] == [(3, 3), (3, 3), (2, 2)]
    with pytest.raises(ValueError, match="one puzzle"):
        douse.list(tmp_path / "pack.txt")


def test_a_batch_pickles_and_verifies():
    batch = douse.solve(random_boards(30, 4, 3, states=3), states=3)
    copy = pickle.loads(pickle.dumps(batch))
    assert (copy.plan == batch.plan).all() and str(copy[7]) == str(batch[7])
    assert douse.verify(copy).valid.tolist() == [True] * 30
