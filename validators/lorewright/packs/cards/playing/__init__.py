"""How the core plays a card world: policies, claims, statistics and the terminal view."""
