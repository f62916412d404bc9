# Talking a neutral unit into the party, in the middle of a battle. The design gives no ids, so
# these are this project's.

- id: REC-1
  title: Neutrals
  text: >-
    A recruit stands in their own stage as a neutral unit, unless the player has a hero of their
    class.
  status: Simulated

- id: REC-2
  title: Close enough to talk
  text: >-
    A standing hero can talk to a standing neutral from the next tile, and not across a corner. Any
    tile of a large unit counts.
  status: Simulated

- id: REC-3
  title: Terms
  text: >-
    A recruit makes the offer only when all their terms are met in this battle: to be healed, to
    share a pincer, or to be paid.
  status: Simulated

- id: REC-4
  title: Asking is free
  text: Talking while a term is unmet takes no turn, and recruits nobody.
  status: Simulated

- id: REC-5
  title: The price
  text: Gold is taken at the moment of joining, and a player who no longer has it gets no recruit.
  status: Simulated

- id: REC-6
  title: Joining
  text: >-
    When the offer's dialogue ends, the recruit turns hero, and that takes the turn. If the player
    declines, it is free, and can be tried again.
  status: Simulated

- id: REC-7
  title: Staying
  text: >-
    A recruit enters the roster when the battle ends, however it went. A campaign may instead keep
    recruits for the one battle.
  status: Simulated

- id: REC-8
  title: Neutrals decide nothing
  text: A neutral counts for neither side when it is asked whether the battle is over.
  status: Simulated

- id: REC-9
  title: Neutrals are left alone
  text: Before joining, a neutral fights nobody, and the foes' planner allows for it.
  status: Unknown
  note: >-
    Fighting belongs to another codebase: the engine is only told what happened in a battle.

- id: REC-10
  title: Terms that can be met
  text: >-
    A recruit whose terms no party could meet, or whom the story never lets join, is reported before
    the game runs.
  status: Simulated

- id: REC-11
  title: Guests
  text: >-
    A stage's guest fights as a hero, and joins if still standing at victory. Otherwise they are
    there again next time.
  status: Simulated
