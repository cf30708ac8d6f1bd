"""SWEA's mock tests and their sample, but for Brick Breaking."""
