"""Work that takes minutes: taking in a video, and making a reel. DBOS schedules it.

`queue` starts and cancels a job, `workflows` leads it through its stages, and `tasks` does each
stage in a process of its own. `worker` runs all that, with `heartbeat` and `upkeep` beside it.
"""
