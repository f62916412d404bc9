version: 1
entries: [Start, Chat]
speakers: {Wren: {name: Wren}}
setByGame: [$wet]
readByGame: [lit]
gold: $coins
functions: {has_item: HasItem}
