# Build it in the server's folder, on the kind of processor that the folder was made for:
#   docker build --tag daybit .
#   docker run --volume daybit:/data --publish 127.0.0.1:8787:8787 --init daybit
FROM debian:bookworm-slim

COPY . /opt/daybit
RUN useradd --system --uid 10001 daybit && install --directory --owner daybit --mode 700 /data

USER daybit
ENV PATH=/opt/daybit:$PATH
VOLUME /data
EXPOSE 8787
# Inside a container, loopback is out of reach. --publish decides who can connect.
ENTRYPOINT ["daybit-server", "--data", "/data", "--listen", "0.0.0.0:8787"]
