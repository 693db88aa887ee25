# Telegram publishes no image of its Bot API server. It holds the bot's token, so it is built from
# Telegram's own source, which takes up to an hour, once.

FROM debian:12-slim AS build
# hadolint ignore=DL3008
RUN apt-get update && apt-get install --yes --no-install-recommends \
    ca-certificates cmake g++ git gperf libssl-dev make zlib1g-dev && rm -rf /var/lib/apt/lists/*
WORKDIR /source
RUN git clone https://github.com/tdlib/telegram-bot-api.git . \
    && git checkout 01a3679 && git submodule update --init \
    && cmake -B build -DCMAKE_BUILD_TYPE=Release && cmake --build build --target install

FROM debian:12-slim
# The same user as matchreel's, which reads the files that arrive here.
# hadolint ignore=DL3008
RUN apt-get update && apt-get install --yes --no-install-recommends ca-certificates libssl3 \
    && rm -rf /var/lib/apt/lists/* && install -d -o 10001 -g 10001 -m 700 /telegram
COPY --from=build /usr/local/bin/telegram-bot-api /usr/local/bin/
USER 10001
HEALTHCHECK CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/8081"]
ENTRYPOINT ["telegram-bot-api", "--local", "--dir=/telegram"]
