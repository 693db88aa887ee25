"""Made-up matches with known answers: scripted in `game`, then filmed or measured directly."""
