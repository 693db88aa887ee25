# Gives matchreel, or a worker, the machine's NVIDIA card.
services:
  matchreel:
    build: {target: cuda}
    deploy:
      resources:
        reservations:
          devices: [{driver: nvidia, count: 1, capabilities: [gpu]}]
