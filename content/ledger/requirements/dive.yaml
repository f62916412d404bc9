# The Dive. Its design numbers no requirements, so the ids and the wording are this project's.

- id: DIVE-1
  title: A descent banks nothing
  text: >-
    The portal leads to the next floor within the same run. The haul, the safe pocket, health,
    consumables and gear put on along the way all come too, and the save does not change.
  status: Simulated

- id: DIVE-2
  title: Each floor starts afresh
  text: A descent renews the pads, the guardian and the clock, and an unused key is lost.
  status: Simulated

- id: DIVE-3
  title: A safe exit banks
  text: >-
    A safe pad ends the run. Currency is saved, valuables are sold, gear goes to the stash, and the
    checkpoint rises to that floor. Nothing is ever banked twice.
  status: Simulated

- id: DIVE-4
  title: The boss is optional
  text: >-
    A boss floor has safe pads, which bank without clearing the biome. Its portal banks, clears the
    biome and unlocks the next.
  status: Simulated

- id: DIVE-5
  title: Death costs the haul, and no more
  text: >-
    Of all that is unbanked, only the safe pocket survives a death. The checkpoint never falls, and
    a retry starts there.
  status: Simulated

- id: DIVE-6
  title: The clock never kills
  text: >-
    In a dive, time shuts safe pads and does nothing else. The reserve pad stays open, and the end
    of the clock is announced once on each floor.
  status: Simulated

- id: DIVE-7
  title: The depth bonus
  text: >-
    Each descent of the run, whatever floor it began on, raises a multiplier on banked currency and
    sales. Gear is not multiplied, and halves round up.
  status: Simulated

- id: DIVE-8
  title: The at-risk readout
  text: During a dive the player can see the depth, the multiplier, and what a death would cost.
  status: Simulated
  gap: The engine gives the numbers. Only `play` draws them, since a HUD is the host's.

- id: DIVE-9
  title: The rival's threshold grows
  text: >-
    The size of bag that tempts an opportunist rises with each descent. Low health tempts one at
    any depth.
  status: Simulated

- id: DIVE-10
  title: Result summaries
  text: >-
    A banked dive is summed up by its floors, bonus, value and kills. A lost one leads with the
    depth and the loss, and offers another dive.
  status: Simulated

- id: DIVE-11
  title: The offer
  text: >-
    A descent pauses the run and offers one card of each category. Below the health threshold, the
    Body card is Patch Up.
  status: Simulated

- id: DIVE-12
  title: Cards apply once, for one run
  text: >-
    Each of the nine cards takes effect when it is picked and never again. Cards stack, last until
    the run ends, and leave nothing in the save.
  status: Simulated

- id: DIVE-13
  title: The older rules remain
  text: >-
    With `dive.enabled` off, and in the tutorial and the sandbox, the portal banks and ends the run,
    and the clock kills.
  status: Simulated

- id: DIVE-14
  title: Tunables are described and bounded
  text: Each tunable has a type, a range, a blurb and a mode, and takes no value outside them.
  status: Simulated

- id: DIVE-15
  title: Tuning in mid-run
  text: >-
    A changed value applies at once if it is live, on the next floor if it is re-roll, and on the
    next run if it is reload.
  status: Simulated

- id: DIVE-16
  title: Nothing in the content is idle
  text: >-
    `validate` reports a changed stat or a tunable that nothing reads, a category with no card, and
    a forced heal with no healing card.
  status: Simulated

- id: DIVE-17
  title: There is always a way to bank
  text: On every floor, at any time, some exit that banks is open. Content that fails this is reported.
  status: Simulated

- id: DIVE-18
  title: The save is versioned
  text: >-
    A save reads back as it was written. One that is damaged, or from a newer engine, is refused
    with the cause.
  status: Simulated

- id: DIVE-19
  title: Simulation and sweeps
  text: >-
    `simulate` gives banked value, death rate by depth and each card's worth on an encounter model,
    and `--sweep` shows how one number moves them.
  status: Simulated

- id: DIVE-20
  title: The choice is a real one
  text: Neither always banking nor always descending is the best policy.
  status: Simulated
  gap: It holds on the encounter model, whose numbers are assumed. No real game has been measured.

- id: DIVE-21
  title: Every biome can be cleared
  text: Some way of playing reaches each boss floor's portal.
  status: Simulated
  gap: The witnesses are games on the encounter model, and not real fights.

- id: DIVE-22
  title: A dive in the terminal
  text: A person can play, save, resume and retry a dive on the encounter model.
  status: Simulated

- id: DIVE-23
  title: Combat cards change combat
  text: >-
    Bloodletting, Sharpened, Quickstep, Steady Hands and Wide Magnet alter crits, the dash, attack
    speed and pickups.
  status: Unknown
  note: >-
    The engine keeps their stats, and the content declares that the host reads them. There is no
    host here to show that one does.

- id: DIVE-24
  title: The screens
  text: >-
    The host draws the card panel with a colour for each category, the banners, the floor picker
    and the first dive's coach line.
  status: Unknown
  note: Drawing belongs to the host game, which is another codebase.
