# The server's image. Build it from the repository's root:
#   docker build --file docker/Dockerfile --tag oddclusters .

ARG BUILD_IMAGE=rust:1.95-slim-trixie
ARG RUNTIME_IMAGE=debian:trixie-slim

FROM ${BUILD_IMAGE} AS build
WORKDIR /source
COPY . .
RUN --mount=type=cache,target=/usr/local/cargo/registry \
    --mount=type=cache,target=/source/target,sharing=locked \
    cargo build --release --locked --bin oddclusters && cp target/release/oddclusters /oddclusters

FROM ${RUNTIME_IMAGE}
# A new named volume takes its owner from this folder.
RUN install -d -o 10001 -g 10001 -m 700 /data
# The system's root certificates, against which sslmode=verify-full checks a database.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build /oddclusters /usr/local/bin/oddclusters
USER 10001:10001
ENV ODDCLUSTERS_DATA_DIR=/data
VOLUME /data
EXPOSE 7878
# bash makes the request itself, so that the image needs no HTTP client.
HEALTHCHECK --interval=10s --timeout=3s --start-period=5s \
    CMD ["bash", "-c", "exec 3<>/dev/tcp/127.0.0.1/7878 && printf 'GET /healthz HTTP/1.0\\r\\n\\r\\n' >&3 && read -r _ status _ <&3 && [ \"$status\" = 200 ]"]
ENTRYPOINT ["oddclusters"]
CMD ["serve", "--listen", "0.0.0.0:7878"]
