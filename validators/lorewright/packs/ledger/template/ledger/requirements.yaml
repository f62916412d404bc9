# A status is a claim. `lorewright validate` fails unless evidence carries it.
- id: LAMP-1
  text: A lit lamp burns one measure of oil an hour.
  status: Simulated  # tests/test_lamp.py names this id

- id: LAMP-2
  text: A lamp that runs dry goes out.
  status: Planned

- id: LAMP-3
  text: The lamp's light can be seen on a phone held in the sun.
  status: Unknown
  note: No test can show this. It needs a probe.

# Once you have checked a real build, write this in probes.yaml, and claim `Probed (2026-03-01)`:
#
# - id: noon-on-the-roof
#   date: 2026-03-01
#   target: build 41, on a phone
#   result: passed
#   requirements: [LAMP-3]
