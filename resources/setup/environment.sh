# Shared by ./run, ./run-tests and .ci/run, which set $root first. Prints to standard error only.

environment="$root/.env"

say() { printf 'swaylab: %s\n' "$*" >&2; }

find_package_manager() {
    local candidate
    for candidate in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
        if [ -n "$candidate" ] && type -P "$candidate"; then return 0; fi
    done
    return 1
}

# Creates .env from environment.yml, and again whenever that file changes or the checkout moves.
ensure_environment() {
    local stamp manager prefix="$environment"
    stamp="$(cksum <"$root/environment.yml") $root"
    if [ "$(cat "$environment/swaylab-stamp" 2>/dev/null)" != "$stamp" ]; then
        if ! manager=$(find_package_manager); then
            say "install micromamba (or mamba, or conda) and run this again; it fetches the compiler and libraries."
            exit 1
        fi
        # The compiler cannot live in a path with a space, so .env is then a link into the user's cache.
        case "$root" in *[[:space:]]*)
            prefix="${XDG_CACHE_HOME:-$HOME/.cache}/swaylab/env-$(printf %s "$root" | cksum | cut -d' ' -f1)" ;;
        esac
        say "installing the compiler and libraries into .env (once; about 1 GB to download)"
        rm -rf "$environment" "$prefix" "$root/build/release"
        case "$(basename "$manager")" in
            micromamba*) "$manager" create --yes --quiet --prefix "$prefix" --file "$root/environment.yml" ;;
            *) CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
                "$manager" env create --quiet --prefix "$prefix" --file "$root/environment.yml" ;;
        esac >&2 </dev/null
        [ "$prefix" = "$environment" ] || ln -s "$prefix" "$environment"
        printf %s "$stamp" >"$environment/swaylab-stamp"
    fi
    export PATH="$environment/bin:$PATH"
}

# Builds the given targets, and says nothing when they are up to date.
build() (
    cd "$root"
    [ -f build/release/build.ninja ] || cmake --preset release >&2
    if ! ninja -C build/release -n "$@" | grep -q 'no work to do'; then
        say "building (a few minutes the first time)"
        cmake --build --preset release --target "$@" >&2
    fi
) </dev/null

# Two starts at once would otherwise build into the same folder.
prepare() {
    exec 9>"$root/.env.lock"
    if command -v flock >/dev/null; then flock 9; fi
    ensure_environment
    build "$@"
    exec 9>&-
}
