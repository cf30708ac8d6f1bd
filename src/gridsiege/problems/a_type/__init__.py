"""BOJ's workbook of problems from Samsung's A-type test, but for Castle Defense."""
