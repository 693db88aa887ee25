# From the project's root:
#   docker build -f deploy/Dockerfile --target cpu -t matchreel .
#   docker build -f deploy/Dockerfile --target cuda -t matchreel-cuda .

FROM python:3.13-slim AS base
ENV PATH=/opt/matchreel/bin:$PATH MATCHREEL_HOME=/data PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1
RUN useradd --uid 10001 --create-home matchreel \
    && install -d -o matchreel -g matchreel -m 700 /data \
    && python -m venv /opt/matchreel
WORKDIR /opt/source
COPY pyproject.toml README.md LICENSE ./
COPY engine engine
COPY bot bot
COPY webui webui
COPY cli cli
EXPOSE 8501
HEALTHCHECK --interval=60s --timeout=30s --start-period=60s CMD ["matchreel", "health"]
ENTRYPOINT ["matchreel"]
CMD ["serve", "--lan", "--port", "8501"]

# torch brings its own CUDA libraries. The host needs NVIDIA's driver and container toolkit.
FROM base AS cuda
ENV NVIDIA_DRIVER_CAPABILITIES=compute,utility,video
RUN pip install .
USER 10001
WORKDIR /data

# uv knows where torch's build without CUDA is, which saves 5 GB.
FROM base AS cpu
RUN pip install "uv==0.*" && uv pip install --python /opt/matchreel \
    --no-cache --compile-bytecode --torch-backend cpu .
USER 10001
WORKDIR /data
