"""The examples that check their own answers."""

import re

import pytest
from conftest import need, run


@pytest.mark.parametrize("backend", ["host", "cuda"])
@pytest.mark.parametrize(
    ("name", "figure", "least", "most"),
    [
        ("lobpcg", r"(\d+) iterations", 10, 160),
        ("kalman", r"NEES (\S+),", 5.96, 6.04),
        ("gcn", r"error (\S+)", 1e-5, 1e-3),
    ],
)
def test_it_finds_its_answer(solver, backend, name, figure, least, most):
    done = solver(name, backend=backend)
    assert done.returncode == 0, done.stdout
    assert done.stdout.startswith(backend)
    assert least <= float(re.search(figure, done.stdout)[1]) <= most


def test_one_rank_and_three_find_the_same_answer(build):
    launcher = (need("mpirun"), "--oversubscribe", "--allow-run-as-root", "-n")
    answers = [
        re.search(
            r"(\d+) iterations, .* mean of x (\S+)",
            run(*launcher, ranks, build / "examples/mpi_cg").stdout,
        )
        for ranks in (1, 3)
    ]
    assert abs(int(answers[0][1]) - int(answers[1][1])) <= 1
    assert answers[0][2] == answers[1][2]
    # The continuous problem's mean is 0.035144, on a square whose side is 101 steps.
    assert float(answers[0][2]) == pytest.approx(0.035144 * 101**4 / 100**2, rel=1e-3)
