"""The solvers. docs/algorithms.md explains the fast one."""
