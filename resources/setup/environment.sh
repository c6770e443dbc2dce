# Shared by ./run, ./run-tests and .ci/run, which set $root first. Prints to standard error only.

environment="$root/.env"

say() { printf 'swaylab: %s\n' "$*" >&2; }

# Sets the caller's $manager.
require_package_manager() {
    local candidate
    for candidate in micromamba "${MAMBA_EXE:-}" mamba conda "${CONDA_EXE:-}"; do
        if [ -n "$candidate" ] && manager=$(type -P "$candidate"); then return 0; fi
    done
    say "install micromamba (or mamba, or conda) and run this again; it fetches the compiler and libraries."
    exit 1
}

# create_environment FOLDER FILE NOTICE [OUTDATED...]: does nothing until the file changes or the checkout moves.
create_environment() {
    local environment=$1 file=$2 stamp manager prefix=$1
    stamp="$(cksum <"$file") $root"
    if [ "$(cat "$environment/swaylab-stamp" 2>/dev/null)" != "$stamp" ]; then
        require_package_manager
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
        "installing the compiler and libraries into .env (once; about 700 MB to download)" \
        "$root"/build/{release,debug,lint,asan,tsan,fuzz}
    export PATH="$environment/bin:$PATH"
}

# They join the environment, since Clang must find the same headers and libraries as the compiler.
ensure_check_tools() {
    local file="$root/resources/setup/checks.yml" stamp="$environment/swaylab-checks-stamp" manager prefix
    [ "$(cat "$stamp" 2>/dev/null)" != "$(cksum <"$file")" ] || return 0
    require_package_manager
    prefix=$(cd -P "$environment" && pwd)
    say "adding Clang and the linters to .env (once; about 250 MB to download)"
    case "$(basename "$manager")" in
        micromamba*) "$manager" install --yes --quiet --freeze-installed --prefix "$prefix" --file "$file" ;;
        *) CONDA_ALWAYS_YES=true MAMBA_ALWAYS_YES=true "$manager" env update --quiet --prefix "$prefix" --file "$file" ;;
    esac >&2 </dev/null
    cksum <"$file" >"$stamp"
}

ensure_test_tools() {
    ensure_check_tools
    create_environment "$root/.env-tests" "$root/tests/tools.yml" \
        "installing a browser and a PDF reader into .env-tests (once; about 300 MB to download)"
}

# Builds the given targets, and says nothing when they are up to date.
build() (
    cd "$root"
    [ -f build/release/build.ninja ] || cmake --preset release >&2
    # A dry run would always find the check for new source files to do. So that is done first, and the dry run gets
    # the build file under a name that has no rule.
    ninja -C build/release build.ninja >/dev/null
    if ! ninja -C build/release -f "$PWD/build/release/build.ninja" -n "$@" | grep -q 'no work to do'; then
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
