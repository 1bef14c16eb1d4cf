# Two nodes on PostgreSQL, behind Caddy on ports 80 and 443. The domain must lead to this machine.
# It needs Docker 27 or later: an earlier one does not pass on the addresses of players who come by IPv6.
#   (umask 077; printf 'ODDCLUSTERS_DOMAIN=%s\nPOSTGRES_PASSWORD=%s\n' games.example.org "$(openssl rand -hex 24)" >docker/.env)
#   docker compose --file docker/compose.cluster.yaml up --detach --build

name: oddclusters

x-node: &node
  build:
    context: ..
    dockerfile: docker/Dockerfile
  environment:
    ODDCLUSTERS_DATABASE: postgres://oddclusters@database/oddclusters
    PGPASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database, and put it in docker/.env}
    ODDCLUSTERS_PUBLIC_URL: https://${ODDCLUSTERS_DOMAIN:?Put the name that players will open in docker/.env}
    ODDCLUSTERS_TRUSTED_PROXY: &front 172.30.78.0/24
  depends_on:
    database:
      condition: service_healthy
  networks: [front, back]
  restart: unless-stopped
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]

services:
  node-1: *node
  node-2: *node

  database:
    image: postgres:17
    environment:
      POSTGRES_USER: oddclusters
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Choose a password for the database, and put it in docker/.env}
    # Over TCP, because the server that first makes the database answers on the local socket only.
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=oddclusters]
      interval: 2s
      start_period: 60s
    volumes:
      - database:/var/lib/postgresql/data
    networks: [back]
    restart: unless-stopped
    security_opt: ["no-new-privileges:true"]

  proxy:
    image: caddy:2
    environment:
      ODDCLUSTERS_DOMAIN: ${ODDCLUSTERS_DOMAIN:?Put the name that players will open in docker/.env}
      ODDCLUSTERS_NODES: node-1:7878 node-2:7878
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [public, front]
    restart: unless-stopped
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]

networks:
  # The proxy and the world. Without IPv6 here, Docker would relay every IPv6 player from one address of its own, and
  # they would all share one address's limits.
  public:
    enable_ipv6: true
    ipam:
      config:
        - subnet: fd7c:0dd0:c105::/64
  # The proxy and the nodes. Its addresses are fixed, so that the nodes know whom to believe. It is internal, so that
  # the published ports belong to the other network.
  front:
    internal: true
    ipam:
      config:
        - subnet: *front
  # The nodes and the database, with no way out.
  back:
    internal: true

volumes:
  database:
  certificates:
