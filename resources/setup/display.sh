# A display for the window's tests and the benchmark. Needs environment.sh.

has_xvfb() { command -v xvfb-run >/dev/null && command -v xauth >/dev/null; }

on_a_display() {
    if has_xvfb; then
        env -u WAYLAND_DISPLAY QT_QPA_PLATFORM=xcb xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24' "$@"
    else
        "$@"
    fi
}

can_draw() {
    local program="$root/build/release/bin/swaylab"
    on_a_display "$program" check-graphics --window && env -u DISPLAY "$program" check-graphics
} >/dev/null 2>&1

install_graphics() {
    local as_root=()
    if [ "$(id -u)" != 0 ]; then
        sudo -n true 2>/dev/null || return 1
        as_root=(sudo -n)
    fi
    say "installing Xvfb and Mesa's OpenGL drivers for the window's tests"
    if command -v apt-get >/dev/null; then
        "${as_root[@]}" apt-get update -qq
        "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq \
            xvfb xauth libgl1-mesa-dri libglx-mesa0 libegl-mesa0
    elif command -v dnf >/dev/null; then
        "${as_root[@]}" dnf install -y -q xorg-x11-server-Xvfb xorg-x11-xauth mesa-dri-drivers mesa-libGL mesa-libEGL
    else
        return 1
    fi
} >&2

ensure_display() {
    if ! can_draw && ! { install_graphics && can_draw; }; then
        say "the window's tests need a display and an OpenGL driver. On Debian or Ubuntu:" \
            "sudo apt-get install xvfb xauth libgl1-mesa-dri libglx-mesa0 libegl-mesa0"
        exit 1
    fi
}
