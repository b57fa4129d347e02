# How many workers to run: enough for each to be busy 60% of the time, and at least one.
# Every API process reports the same busy seconds, hence max(). Background work can fill any number of workers.
groups:
  - name: tablee-scaling
    rules:
      - record: tablee:workers_needed
        expr: >
          clamp_min(ceil(
            sum(max by (queue) (rate(tablee_worker_busy_seconds_total{queue!="background"}[1m]))) / 0.6
          ), 1)
