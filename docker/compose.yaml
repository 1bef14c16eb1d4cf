# One server on port 7878 of every interface, with its games in a named volume:
#   docker compose --file docker/compose.yaml up --detach --build
# compose.ssh.yaml adds play over ssh.

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    ports:
      - "7878:7878"
    volumes:
      - data:/data
    restart: unless-stopped
    read_only: true
    # For SQLite's temporary files.
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true

volumes:
  data:
    name: oddclusters-data
