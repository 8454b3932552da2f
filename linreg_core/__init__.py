"""Linear regression by gradient descent, with every update reachable. No Qt."""
