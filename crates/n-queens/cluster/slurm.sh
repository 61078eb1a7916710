#!/bin/sh
# Counts and audits one shard in each task of a Slurm job array. From a folder that all nodes share:
#
#     sbatch --array=1-64 --cpus-per-task=8 --time=HOURS:00:00 --mem=MEMORY slurm.sh 28 64
#     n-queens audit 28-*of64.journal --units 300 && n-queens merge 28-*of64.journal
#
# docs/long-counts.md takes the hours and the memory from `n-queens estimate`.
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

program=${N_QUEENS:-n-queens}
threads=${SLURM_CPUS_PER_TASK:-1}
journal=$n-${shard}of$shards.journal

"$program" count "$n" --threads "$threads" --shard "$shard/$shards" --journal "$journal"
# A faulty node spoils only its own journals, which a sample of all of them could pass over.
exec "$program" audit "$journal" --threads "$threads" --units 32
