# In the order of an offer. A forced heal takes the place of the first.
body: {name: Body, blurb: Stay alive.}
edge: {name: Edge, blurb: End fights sooner.}
greed: {name: Greed, blurb: Bring more home.}
