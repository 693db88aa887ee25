"""Work that takes minutes: taking in a video, and making a reel. DBOS schedules it.

`queue` starts and cancels a job, `workflows` leads it through its stages, and `tasks` does each
stage, in a `child` process whose loop is `runner`. `worker` runs all that, with `heartbeat`,
`upkeep` and `arrivals` beside it.
"""
