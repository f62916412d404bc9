"""The JSON Schemas of the project file and of each pack, installed as package data."""
