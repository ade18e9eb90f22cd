"""The solvers. `routes` chooses among them."""
