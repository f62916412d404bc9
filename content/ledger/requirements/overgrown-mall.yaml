# The Overgrown Mall, a world of the card game. The ids are those of its design for Shattered
# Worlds, and the wording is this project's.

- id: REQ-MALL-1
  title: A card that does nothing can be played
  text: >-
    A player card whose effect is None can be played whenever it is affordable, with no target. It
    costs its energy, exhausts if it says so, and changes nothing else.
  status: Simulated

- id: REQ-MALL-2
  title: Keywords on player cards
  text: >-
    A player card may carry the same keywords as a hazard, and has none by default. The player can
    see them.
  status: Simulated
  gap: How a renderer shows them belongs to another codebase.

- id: REQ-MALL-3
  title: The Spore keyword
  text: Spore is a keyword like any other, on cards of both sides.
  status: Simulated

- id: REQ-MALL-4
  title: Progress that scales
  text: >-
    DealProgressScaled deals its base, plus its amount for each card in hand, of either side, that
    has a given keyword. The count is taken as it resolves.
  status: Simulated

- id: REQ-MALL-5
  title: The target of scaled progress
  text: >-
    DealProgressScaled needs one hazard in hand as its target, and hits and clears it as
    DealProgress does.
  status: Simulated

- id: REQ-MALL-6
  title: Text for the new effects
  text: A Spore reads "play to prune (leaves the run)", and scaled progress says what it counts.
  status: Simulated

- id: REQ-MALL-7
  title: Repeatable games
  text: One seed and one list of actions give the same game to the byte, Spores and Bloom included.
  status: Simulated

- id: REQ-MALL-8
  title: The Spore
  text: >-
    A Spore costs 1, does nothing, has the Spore keyword, and leaves the run when played. No deck
    starts with one: only hazards give them.
  status: Simulated

- id: REQ-MALL-9
  title: How Spores arrive
  text: >-
    A Spore comes by GainCard, onto the discards, or by AddPlayerCardToTop, onto the deck. There is
    no third way.
  status: Simulated

- id: REQ-MALL-10
  title: No Panic
  text: Nothing in the Mall gives Panic. Spore is its only junk.
  status: Simulated

- id: REQ-MALL-11
  title: The Mall's id
  text: The world is `overgrown-mall`, in three acts, and its cards are tied to it by that id.
  status: Simulated

- id: REQ-MALL-12
  title: Six hazards
  text: >-
    Burst Planter gives a Spore when discarded, and Pollen Haze at each turn's end. Kudzu Curtain
    cannot be discarded. Something in the Atrium is a Creature. Fountain Bloom stacks a Spore and a
    Burst Planter. The Garden Center gives tools. Each keeps to its acts, and has every hook.
  status: Simulated

- id: REQ-MALL-13
  title: The acts escalate
  text: Act 1 brings Spores for discarding, act 2 for waiting, and act 3 puts them in the next hand.
  status: Simulated

- id: REQ-MALL-14
  title: One Walker
  text: Act 3 holds exactly one Walker. The Walker and the Door are the shared cards, not copies.
  status: Simulated

- id: REQ-MALL-15
  title: Four rewards
  text: >-
    Pruning Shears destroy a card in hand for 1 energy back. Machete deals 1, and 3 more to a
    Creature. Weed Killer deals 1 to all, once. Bloom deals 1, and 1 for each Spore in hand. None
    copies another world's reward.
  status: Simulated
  gap: >-
    They are compared with the one other world that is here, and not with the rest of the original
    game.

- id: REQ-MALL-16
  title: An exclusive effect
  text: DealProgressScaled is the Mall's, and no other world may use it.
  status: Simulated

- id: REQ-MALL-17
  title: Two ways to play
  text: >-
    Pruning Spores and hoarding them are both good ways to play, and neither is always the better.
  status: Unknown
  note: >-
    This asks for playtests by people. `lorewright simulate --check` compares the two with a bot,
    but a bot's statistics do not show it.

- id: REQ-MALL-18
  title: Registered in the game
  text: The world, its theme and its art are entered in the game's three TypeScript manifests.
  status: Unknown
  note: Those manifests belong to another codebase. Here a world is found by its folder.

- id: REQ-MALL-19
  title: Art
  text: >-
    The Mall has a backdrop with the Walker far off in it, an overlay, a card front, and a
    `mall-inset-` picture for each of its cards.
  status: Simulated
  gap: The files are there, as SVG where the design asks for WebP. No test looks at what they show.

- id: REQ-MALL-20
  title: A look of its own
  text: >-
    The Mall is overgrowth green, in the game's drawing style, and cannot be mistaken for the other
    world that is set in a shop.
  status: Unknown
  note: That world and the renderer belong to another codebase, and the judgment needs an eye.

- id: REQ-MALL-21
  title: Spores and Bloom on screen
  text: A Spore stands out in the hand, and Bloom shows what it would deal now.
  status: Unknown
  note: >-
    The renderer belongs to another codebase. The terminal's board prints both, which says nothing
    of the real screen.

- id: REQ-MALL-22
  title: An entry among the worlds
  text: >-
    The Mall has a name and a short story for the list of worlds, about nature taking a building
    back in a hurry.
  status: Simulated
  gap: No test judges the story, and the screen that lists the worlds belongs to another codebase.

- id: REQ-MALL-23
  title: The Mall's help
  text: >-
    Its help has six notes at most. One says how to be rid of a Spore, and one says how Bloom grows.
  status: Simulated

- id: REQ-MALL-24
  title: The authoring guide covers the Mall
  text: >-
    The original game's guide to writing worlds gains the new effect, the new keyword and the Mall's
    verb.
  status: Unknown
  note: That document belongs to another codebase.

- id: REQ-MALL-25
  title: Two swapped verbs
  text: >-
    In the original game's table of verbs, those of the bird world and the volcano world are put the
    right way round.
  status: Unknown
  note: That document belongs to another codebase.

- id: REQ-MALL-26
  title: The new rules are tested
  text: >-
    Tests cover playing None, keywords on player cards, counting a keyword in hand, scaled progress
    with and without a target, and a replay.
  status: Simulated

- id: REQ-MALL-27
  title: The Mall is tested
  text: A test loads the Mall, finds every card that it names, and checks its help.
  status: Simulated

- id: REQ-MALL-28
  title: Golden games
  text: Recorded games still replay, event for event, unless they are recorded again on purpose.
  status: Simulated
  gap: >-
    The recorded games are of the two worlds that are here. The original game's older worlds are
    not.
