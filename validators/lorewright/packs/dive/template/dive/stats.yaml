# A stat that a card changes must be read: by the engine, or by the host game.
health: {base: 50, readByEngineAs: maxHealth}
bonus: {base: 0, readByEngineAs: depthBonus}
armour: {base: 0, whole: true, readByHost: true}
