# The box's desktop: Cua's XFCE image, with cuestep in it. `cuestep box up` builds it.
# By hand, in a built checkout: docker compose -f box/compose.yaml up --build --wait
ARG CUA_IMAGE=trycua/cua-xfce:latest

FROM node:22-bookworm-slim AS node

FROM ${CUA_IMAGE}
USER root
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules/npm /usr/local/lib/node_modules/npm

COPY box/cua-server.txt box/image/install-desktop /opt/cuestep-image/
RUN bash /opt/cuestep-image/install-desktop

COPY . /opt/cuestep
RUN bash /opt/cuestep/box/image/install-cuestep

ENV CUESTEP_BOX_DIR=/var/lib/cuestep
ENV PATH=/opt/cuestep/box/bin:/var/lib/cuestep/bin:${PATH}
HEALTHCHECK --interval=5s --timeout=5s --start-period=300s CMD ["box-health"]
CMD ["box-start", "/usr/bin/supervisord", "-c", "/etc/supervisor/supervisord.conf"]
