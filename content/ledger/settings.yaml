tests: tests/**/test_*.py
