"""Reads Twee 3, with the macros of Harlowe and SugarCube."""
