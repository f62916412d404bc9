- id: fen-tonic
  name: Fen tonic
  inputs: {bog-myrtle: 2, eel-oil: 1}
  output: fen-tonic
