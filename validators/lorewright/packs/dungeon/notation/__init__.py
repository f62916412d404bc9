"""The notation of rooms, heroes, spells and constraints."""
