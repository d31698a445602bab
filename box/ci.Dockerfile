# A slim image for CI, in which each run starts its own Xvfb. Add your app and its libraries on top.
# In a built checkout: docker build -f box/ci.Dockerfile -t cuestep-ci .
FROM node:22-trixie-slim

COPY box/image/install-ci /opt/cuestep-image/
RUN bash /opt/cuestep-image/install-ci

COPY . /opt/cuestep
RUN bash /opt/cuestep/box/image/install-cuestep

USER node
WORKDIR /home/node
# tini reaps what apps leave behind.
ENTRYPOINT ["tini", "--"]
CMD ["cuestep", "--help"]
