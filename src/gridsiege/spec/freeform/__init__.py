"""Edits to an input whose format is not known. Only a validator can tell which of them fit."""
