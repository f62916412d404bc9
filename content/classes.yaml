# The player owns one hero of a class at most, so each goes by that hero's name.
- {id: rigger, name: Dagny, role: Tank, heals: false}
- {id: lamplighter, name: Ilse, role: Mage, heals: false}
- {id: scout, name: Pell, role: Ranged, heals: false}
- {id: bonesetter, name: Doctor Osk, role: Healer, heals: true}
- {id: bellringer, name: Sister Maud, role: Support, heals: false}
- {id: surveyor, name: Vetch, role: Support, heals: false}
- {id: poacher, name: Teague, role: Striker, heals: false}
- {id: heron, name: Tuesday, role: Striker, heals: false}
- {id: stoker, name: Mrs Abara, role: Tank, heals: false}
