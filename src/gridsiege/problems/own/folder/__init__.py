"""A problem that is a folder of programs: right ones, generators, a validator and a checker."""
