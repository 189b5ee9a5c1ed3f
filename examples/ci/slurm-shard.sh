#!/bin/sh
# One task of a Slurm array: runs its shard, and saves the results for `jlit merge`.
# Usage: sbatch slurm-shard.sh RESULTS_FOLDER JLIT_ARGUMENTS...
#SBATCH --job-name=jlit
#SBATCH --array=1-4
#SBATCH --time=30
set -eu

results=$1
shift

# The merge gives the verdict, so a failed test does not fail the task.
exec "${JLIT:-jlit}" --shard-from-env --keep-going --ignore-fail \
  --workers="${SLURM_CPUS_PER_TASK:-1}" --output="$results/shard-$SLURM_ARRAY_TASK_ID.json" "$@"
