"""The workloads of scripts/benchmark, and how one run is measured."""
