# Runs the tests, then publishes dist/ on GitHub Pages.
# In the repository's settings, set Pages' source to GitHub Actions.
name: Pages

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
          cache: npm
      - run: rustup update stable
      - uses: Swatinem/rust-cache@v2
      - name: Install Safari's engine
        run: sudo apt-get update -qq && sudo apt-get install -y -qq webkit2gtk-driver xvfb
      - run: npm run lint
      # The real test data is not public, and with CI set its absence would be a failure.
      - run: env -u CI npm test
      # Without --with-course-photos, which have no licence: the site runs on the drawn set.
      - run: npm run build
      - name: Check that both networks were downloaded
        run: ls dist/data/weights/fast-*.onnx dist/data/weights/sharp-*.onnx
      - uses: actions/upload-pages-artifact@v3
        with:
          path: dist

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
