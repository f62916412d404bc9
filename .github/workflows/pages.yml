# Publishes the knowledge site to GitHub Pages, with the manual under manual/.
# Once, in the repository's settings: Pages > Source > GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: pages
  cancel-in-progress: false

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      # In a game's own repository: pip install "lorewright[site] @ git+URL", and no manual.
      - name: Install lorewright
        run: pip install ".[site]"
      - name: Build the site
        run: lorewright site build --strict
      - name: Add the manual
        run: |
          python -m lorewright_site.manual
          cp -R build/manual build/site/manual
      - uses: actions/upload-pages-artifact@v3
        with:
          path: build/site

  deploy:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deployment.outputs.page_url }}
    steps:
      - id: deployment
        uses: actions/deploy-pages@v4
