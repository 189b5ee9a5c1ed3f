#!/bin/sh
# Runs tests as a Slurm array, waits for it, and exits with the verdict of the merged results.
# Usage: slurm-gate.sh JLIT_ARGUMENTS...
#
# Start it in a folder that the nodes share. These variables are optional:
#   JLIT              the launcher; by default, jlit on PATH
#   BASELINE          a baseline to apply
#   SBATCH_ARRAY_INX  the array, such as 1-16; sbatch reads this and its other variables itself
set -eu

# A new folder each time, so that no shard of an earlier run can stand in for one that died.
results=$(mktemp -d "$PWD/jlit-results.XXXXXX")
echo "Results go to $results"

sbatch --wait --output="$results/shard-%a.log" "$(dirname "$0")/slurm-shard.sh" "$results" "$@" ||
  echo "A task did not end well; see its log." >&2

exec "${JLIT:-jlit}" merge "$results"/shard-*.json ${BASELINE:+--baseline "$BASELINE"} \
  --output="$results/all.json" --html="$results/report.html"
