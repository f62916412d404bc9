id: the-longmother
title: The Longmother's Limp
start:
  gold: 20
  party: [rigger, lamplighter, scout]
