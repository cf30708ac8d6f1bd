"""Rules and tools that several problems share."""
