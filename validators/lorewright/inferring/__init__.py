"""Works out a project from a folder of existing data. `run.py` has the order of the steps."""
