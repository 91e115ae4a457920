# The image of the container sandbox, for amd64 and arm64. Build it from the root of the repository:
#   docker build --file container/Dockerfile --tag azconform:0.1.0 .

# A static build, so that `exec --image` can take it into any other image.
FROM rust:1.95-alpine AS build
RUN apk add --no-cache build-base linux-headers
WORKDIR /source
COPY . .
RUN cargo build --profile dist --locked --bin azconform

FROM mambaorg/micromamba:2 AS micromamba

# What it takes to install and run the clients. The clients themselves go into volumes.
FROM rust:1.95-slim-trixie
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates curl git libssl-dev make nodejs npm pkg-config python3 python3-venv unzip \
    && rm -rf /var/lib/apt/lists/*
COPY --from=micromamba /bin/micromamba /usr/local/bin/micromamba
COPY --from=build /source/target/dist/azconform /opt/azconform-worker/azconform
ENTRYPOINT ["/opt/azconform-worker/azconform"]
