unit:
  - &owl
    id: owl
    foe: lost  # lorewright: allow unknown-reference, schema -- to come
    cry: !Hoot {times: 2}
  - <<: *owl
    id: "elk"
    # lorewright: allow schema -- not yet known
    hp: |
      many
