# No port is published: neither the Cua server nor VNC asks for a password.
name: ${CUESTEP_BOX:-cuestep-box}

services:
  desktop:
    image: ${CUESTEP_BOX:-cuestep-box}:local
    # Cua's image is for this one only. An Arm host emulates it.
    platform: ${CUESTEP_BOX_PLATFORM-linux/amd64}
    pull_policy: never
    build:
      context: ..
      dockerfile: box/Dockerfile
    container_name: ${CUESTEP_BOX:-cuestep-box}
    restart: unless-stopped
    shm_size: 1gb
    # Reaps what apps leave behind.
    init: true
    environment:
      VNC_RESOLUTION: ${CUESTEP_BOX_SIZE:-1440x1080}
    volumes:
      - data:/var/lib/cuestep

volumes:
  # Installed apps, secrets, pinned names and the list of libraries.
  data:
