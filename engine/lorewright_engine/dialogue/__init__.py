"""The dialogue runner, and the campaign around it."""
