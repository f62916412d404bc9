# Themes and their stages are played in this order.
- id: foothills
  name: The Foothills
  crawl: The road climbs, and the weather climbs with it.
  stages:
    - {id: toll-road, name: The Toll Road}
    - {id: switchbacks, name: The Switchbacks}

- id: summit
  name: The Summit
  stages:
    - {id: cairn, name: The Cairn}
