# Four shards run a suite with two compilers, and one job joins them into the verdict.
# Copy it to .github/workflows. It expects runners that have jlit and the compilers on PATH,
# a suite in test/, and a baseline that `--write-baseline test/baseline.json` wrote.
name: Toolchain gate

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

jobs:
  shard:
    runs-on: [self-hosted, linux]
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
      # The gate gives the verdict, so a failed test does not fail this job.
      - run: >-
          jlit test --matrix clang=clang-19,clang-22 --ignore-fail
          --num-shards ${{ strategy.job-total }} --run-shard ${{ matrix.shard }}
          --output shard-${{ matrix.shard }}.json
      - uses: actions/upload-artifact@v4
        with:
          name: shard-${{ matrix.shard }}
          path: shard-${{ matrix.shard }}.json
          overwrite: true

  gate:
    needs: shard
    # GitHub counts a skipped job as a success, so this one must run even if a shard did not.
    if: always()
    runs-on: [self-hosted, linux]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          pattern: shard-*
          merge-multiple: true
      - run: >-
          jlit merge shard-*.json --baseline test/baseline.json
          --github-annotations --markdown "$GITHUB_STEP_SUMMARY" --html report.html
      - uses: actions/upload-artifact@v4
        if: always()
        with:
          name: report
          path: report.html
          overwrite: true
