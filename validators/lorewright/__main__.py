from lorewright.cli import run

run()
