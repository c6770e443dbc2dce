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

# create_environment FOLDER FILE NOTICE [OUTDATED...]: does nothing until the file changes or the checkout moves.
create_environment() {
    local environment=$1 file=$2 stamp manager prefix=$1
    stamp="$(cksum <"$file") $root"
    if [ "$(cat "$environment/swaylab-stamp" 2>/dev/null)" != "$stamp" ]; then
        if ! manager=$(find_package_manager); then
            say "install micromamba (or mamba, or conda) and run this again; it fetches the compiler and libraries."
            exit 1
        fi
        # The compiler cannot live in a path with a space, so .env is then a link into the user's cache.
        case "$root" in *[[:space:]]*)
            prefix="${XDG_CACHE_HOME:-$HOME/.cache}/swaylab/env-$(printf %s "$environment" | cksum | cut -d' ' -f1)" ;;
        esac
        say "$3"
        rm -rf "$environment" "$prefix" "${@:4}"
        case "$(basename "$manager")" in
            micromamba*) "$manager" create --yes --quiet --prefix "$prefix" --file "$file" ;;
            *) CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true \
                "$manager" env create --quiet --prefix "$prefix" --file "$file" ;;
        esac >&2 </dev/null
        [ "$prefix" = "$environment" ] || ln -s "$prefix" "$environment"
        printf %s "$stamp" >"$environment/swaylab-stamp"
    fi
}

ensure_environment() {
    create_environment "$environment" "$root/environment.yml" \
        "installing the compiler and libraries into .env (once; about 1 GB to download)" \
        "$root"/build/{release,debug,lint,asan,tsan,fuzz}
    export PATH="$environment/bin:$PATH"
}

ensure_test_tools() {
    create_environment "$root/.env-tests" "$root/tests/tools.yml" \
        "installing a browser and a PDF reader into .env-tests (once; about 300 MB to download)"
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
