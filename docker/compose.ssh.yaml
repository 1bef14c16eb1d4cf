# Adds play over ssh, on port 2222, to compose.yaml. The container does not know the address that players use, so name it:
#   ODDCLUSTERS_PUBLIC_URL=http://192.0.2.7:7878 \
#     docker compose --file docker/compose.yaml --file docker/compose.ssh.yaml up --detach --build

services:
  server:
    environment:
      ODDCLUSTERS_SSH_LISTEN: 2222
      ODDCLUSTERS_PUBLIC_URL: ${ODDCLUSTERS_PUBLIC_URL:?Give the address that players open, as in http://192.0.2.7:7878}
    ports:
      - "2222:2222"
