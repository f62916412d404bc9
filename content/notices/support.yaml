# Shown once for each player's profile, before the first of these worlds.
worlds: [questions]

title: Before you begin

body: |
  This world is about grief, and the death of a parent. It may stir things up, most of all
  if you have lost someone. You can stop at any time, or leave it for another day.

  If you would like to talk to someone, these are free and confidential:

links:
  - {label: "Helplines in your country", url: "https://findahelpline.com"}
  - {label: "United States: call or text 988", url: "https://988lifeline.org"}
  - {label: "Canada: call or text 988", url: "https://988.ca"}

footer: If you or someone else is in danger now, please call your local emergency number.
