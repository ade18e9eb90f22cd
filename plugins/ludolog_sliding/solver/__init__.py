"""The solvers. `plans` chooses among them."""
