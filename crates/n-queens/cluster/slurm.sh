#!/bin/sh
# Counts one shard in each task of a Slurm job array. From a folder that all nodes share:
#
#     sbatch --array=1-64 --cpus-per-task=8 --mem=8G slurm.sh 24 64
#     n-queens merge 24-*of64.journal
#
# The arguments are n and the number of shards. A task that is requeued or submitted again
# resumes its journal, so `--array=5,17` finishes just those. N_QUEENS names the program.
#
#SBATCH --job-name=n-queens
#SBATCH --requeue
#SBATCH --open-mode=append

set -eu
n=${1:?give the size of the board}
shards=${2:?give the number of shards}
shard=${SLURM_ARRAY_TASK_ID:?submit this with sbatch --array=1-$shards}

exec "${N_QUEENS:-n-queens}" count "$n" --threads "${SLURM_CPUS_PER_TASK:-1}" \
    --shard "$shard/$shards" --journal "$n-${shard}of$shards.journal"
