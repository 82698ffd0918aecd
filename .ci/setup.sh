# Installs what the checks need on Debian 12, beyond Go and node. Run it as root.
source "$(dirname "$0")/lib.sh"

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
# gcc is for the race detector. With libgles2 present, Ebitengine needs libegl1 too.
apt-get install -y -qq --no-install-recommends \
	gcc libc6-dev git qemu-user chromium netpbm \
	xvfb xauth xdotool x11-apps libgl1 libegl1 libgles2 libgl1-mesa-dri \
	libxcursor1 libxi6 libxinerama1 libxrandr2 libxxf86vm1 >/dev/null

go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0
