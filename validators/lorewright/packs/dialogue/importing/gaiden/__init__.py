"""Converts the JSON data of GridGameGaiden."""
