"""Lights Out in plain NumPy, to check douse against."""

import numpy as np


def effect(plan):
    """How far the presses advance each bulb of a rectangle, or of a stack of them."""
    plan = np.ma.filled(plan, 0).astype(int)
    wide = np.pad(plan, [(0, 0)] * (plan.ndim - 2) + [(1, 1), (1, 1)])
    return plan + wide[..., :-2, 1:-1] + wide[..., 2:, 1:-1] + wide[..., 1:-1, :-2] + wide[..., 1:-1, 2:]


def after(board, plan, states=2):
    return (board + effect(plan)) % states


def random_boards(*shape, states=2, seed=1):
    return np.random.default_rng(seed).integers(0, states, shape)


def solvable_board(*shape, seed=1):
    return effect(random_boards(*shape, seed=seed)) % 2
