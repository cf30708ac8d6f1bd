"""BOJ's workbook of past problems from Samsung's hiring test."""
