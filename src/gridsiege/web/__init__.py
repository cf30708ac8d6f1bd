"""The local page of `gridsiege serve`. Like the terminal, it only listens to the one check."""
